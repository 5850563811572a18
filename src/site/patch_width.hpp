#pragma once

// The widths of what is painted as a patch of cells, which are in reading order.

#include <span>

#include "grid/bit_grid.hpp"
#include "grid/clearance.hpp"

namespace wayout {

/// The metres of its widest front: a side that borders on `open`, or the chord of a slanting one.
/// +∞ if it has none.
[[nodiscard]] double front_width(std::span<const Position> cells, const BitGrid& open,
                                 CellSize cell);

/// Its size across the direction in which it is thinnest, and along it.
struct Extent {
  double thickness;
  double length;
};
[[nodiscard]] Extent extent_of(std::span<const Position> cells, CellSize cell);

/// Its shortest level, upright or diagonal cut that leaves a quarter of it on either side: the
/// width of a flight that turns. Of a line that meets it twice, the longer stretch counts.
[[nodiscard]] double waist_of(std::span<const Position> cells, CellSize cell);

}  // namespace wayout
