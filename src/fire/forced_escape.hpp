#pragma once

#include "site/site.hpp"
#include "wayout/fire.hpp"

namespace wayout::fire {

/// `escape_fire` for any scenario with `max_doors`. A cell's deadline and its walk to safety then
/// depend on how many doors are left, and the work grows with the counts that make a difference.
[[nodiscard]] FirePlan escape_by_forcing(const Site& site, const Limits& limits);

}  // namespace wayout::fire
