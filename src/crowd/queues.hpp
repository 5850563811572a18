#pragma once

// Queues by the hydraulic model of the SFPE Handbook: an opening passes a fixed number of people a
// second for each metre of its effective width. docs/buildings.md gives the rules.

#include "site/site.hpp"
#include "wayout/fire.hpp"

namespace wayout::crowd {

/// `escape_fire`. With a `flow`, it adds the waiting to a plan that was made without it, and throws
/// `Error` if a route leads through an opening that is too narrow.
///
/// Linear in the routes' cells, and O(log people) for each passage through an opening.
[[nodiscard]] FirePlan escape(const Site& site, const Limits& limits);

}  // namespace wayout::crowd
