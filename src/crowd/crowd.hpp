#pragma once

// Crowds, by the hydraulic model of the SFPE Handbook: an opening passes a fixed number of people a
// second for each metre of its effective width. docs/buildings.md gives the rules.

#include <vector>

#include "site/site.hpp"
#include "wayout/doors.hpp"
#include "wayout/fire.hpp"

namespace wayout::crowd {

/// `escape_fire`. Near-linear in the routes' cells and in everybody's passages through openings.
[[nodiscard]] FirePlan escape(const Site& site, const Limits& limits);

/// The same, and in `last_uses` when the last person leaves each cell, with NaN where nobody comes.
[[nodiscard]] FirePlan escape(const Site& site, const Limits& limits,
                              std::vector<double>& last_uses);

/// `open_doors_in_time`, for a scenario with `door_holds`, and for a crowd with `balance`.
[[nodiscard]] TimedDoorPlan plan_doors(const Site& site, const Limits& limits);

}  // namespace wayout::crowd
