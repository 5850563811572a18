#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "wayout/map.hpp"

namespace wayout::loader {

/// Finds the nearest cell that a straight walk from a place may reach. Unless a wall is in the way,
/// that takes a logarithmic time for each row between the two.
class SnapIndex {
 public:
  struct Found {
    Position cell;
    double metres;
  };
  using Test = std::function<bool(Position)>;

  /// A walk ends on a cell that `has_room`, and crosses no door, and only the wall that it starts
  /// in. `map` must have a scale, and outlive this.
  SnapIndex(const Map& map, Test has_room, Test is_wall);

  /// It stays on the floor of `place`.
  [[nodiscard]] std::optional<Found> nearest(Spot place, double most_metres) const;

 private:
  struct Run {
    std::int32_t first;
    std::int32_t last;
  };

  [[nodiscard]] double metres_to(Spot place, Position cell) const;
  [[nodiscard]] bool is_in_sight(Spot place, Position cell) const;
  [[nodiscard]] std::optional<Found> nearest_of_all(Spot place, double most_metres) const;
  [[nodiscard]] std::optional<Found> nearest_in_sight(Spot place, double most_metres) const;

  const Map& map_;
  Test has_room_;
  Test is_wall_;
  std::vector<std::vector<Run>> rows_;
  std::int32_t floor_rows_;
  double cell_width_;
  double cell_height_;
};

}  // namespace wayout::loader
