#pragma once

// Between a map's cells and its coordinates, in which y points up. A map that has no place in the
// world has its lower left corner at 0,0, and without a scale its cells are 1 wide.

#include "wayout/map.hpp"

namespace wayout {

/// Of a place on one floor, such as `Spot::centre_of(cell)`.
[[nodiscard]] Georeference::Point to_world(const Map& map, Spot place);
/// The reverse, which may be off the map.
[[nodiscard]] Spot to_spot(const Map& map, Georeference::Point point);

}  // namespace wayout
