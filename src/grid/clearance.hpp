#pragma once

// How much room the walls leave. A wall fills its whole cell, and the map's edge is not a wall.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "grid/bit_grid.hpp"
#include "wayout/map.hpp"
#include "wayout/route.hpp"

namespace wayout {

/// The sides of a cell, in metres.
struct CellSize {
  double width;
  double height;

  explicit CellSize(const Georeference& scale)
      : width(scale.cell_width * scale.metres_per_unit),
        height(scale.cell_height * scale.metres_per_unit) {}
};

/// How many times `step`, which is straight, leads from `from` to the first wall: 0 on a wall.
/// Empty if the map ends first, or if that takes more than `limit` steps.
[[nodiscard]] std::optional<std::int32_t> steps_to_wall(const BitGrid& open, Position from,
                                                        Position step, std::int32_t limit);

/// The cells whose centre is at least `radius` metres from every wall, by exact Euclidean
/// distance. `map` must have a georeference. Linear in the cells, whatever the radius.
[[nodiscard]] BitGrid cells_with_clearance(const Map& map, double radius);

/// Keeps those cells up to date under edits. For each cell it counts the walls that are too near.
class Clearance {
 public:
  /// Linear in the cells, and in the walls times the radius.
  Clearance(const Map& map, double radius);

  /// After a cell of the map has become a wall, or ceased to be one. Returns the corners between
  /// which `clear` may have changed. Linear in their cells.
  std::array<Position, 2> change(Position cell, bool is_wall, BitGrid& clear);

 private:
  void for_each_run(Position wall, const auto& visit) const;

  std::vector<std::int32_t> widths_;
  std::int32_t floor_rows_;
  std::int32_t cols_;
  std::vector<std::int32_t> counts_;
};

}  // namespace wayout
