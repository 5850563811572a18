#pragma once

// Gives people a width, by thickening the walls until a point can stand for a person.

#include <optional>
#include <span>

#include "grid/bit_grid.hpp"
#include "wayout/map.hpp"
#include "wayout/scenario.hpp"

namespace wayout {

/// `map` with a wall on every cell but those of `open`.
[[nodiscard]] Map with_only(const Map& map, BitGrid open);

/// `map`, which has a scale, with a wall on every cell that a person of `radius` metres does not
/// fit on; nothing if there is none. Throws `Error` if somebody starts on such a cell. The
/// `impassable` cells are open on `map`, but count as walls.
[[nodiscard]] std::optional<Map> thickened(const Map& map, std::span<const Position> impassable,
                                           double radius);

/// The map's fires pass gaps that are too narrow for people, so this turns them into the arrival
/// times that they have among the walls as `drawn`.
void spread_fires_as_drawn(const Map& drawn, Scenario& scenario);

}  // namespace wayout
