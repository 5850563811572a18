#pragma once

// The whole public API. docs/library.md is its guide.

#include "wayout/arrays.hpp"
#include "wayout/doors.hpp"
#include "wayout/ensemble.hpp"
#include "wayout/error.hpp"
#include "wayout/fire.hpp"
#include "wayout/judge.hpp"
#include "wayout/map.hpp"
#include "wayout/margin.hpp"
#include "wayout/output.hpp"
#include "wayout/planner.hpp"
#include "wayout/read.hpp"
#include "wayout/run.hpp"
#include "wayout/verify.hpp"
#include "wayout/world.hpp"
