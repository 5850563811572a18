#pragma once

#include "in_time/plan_search.hpp"
#include "site/site.hpp"
#include "wayout/doors.hpp"

namespace wayout::in_time {

/// `open_doors_in_time`, with a choice of techniques. The scenario is checked, and has
/// `door_holds`, if only 0. It counts no queue, and takes everybody to be alike.
[[nodiscard]] TimedDoorPlan plan_doors(const Site& site, const Limits& limits,
                                       const Techniques& techniques = {});

}  // namespace wayout::in_time
