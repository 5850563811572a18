#pragma once

#include <span>

#include "verify/board.hpp"
#include "wayout/fire.hpp"

namespace wayout::verify {

/// Whether the people of `map` are in each other's way, or differ in speed or exit.
[[nodiscard]] bool is_crowd(const Map& map, const Scenario& scenario);

/// That whoever is said to escape does, and that no deadline is too late. `drawn` is `map` without
/// what a radius adds to the walls, and the cells of `shut` are walls to people.
[[nodiscard]] Fault check_crowd(const Map& map, const Map& drawn, std::span<const Position> shut,
                                const FirePlan& plan, const Scenario& scenario);

}  // namespace wayout::verify
