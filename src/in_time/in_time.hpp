#pragma once

#include "in_time/plan_search.hpp"
#include "site/site.hpp"
#include "wayout/doors.hpp"

namespace wayout::in_time {

/// `open_doors_in_time`, with a choice of techniques. The scenario has `door_holds`, if only 0.
[[nodiscard]] TimedDoorPlan plan_doors(const Site& site, const Limits& limits,
                                       const Techniques& techniques = {});

}  // namespace wayout::in_time
