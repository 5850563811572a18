#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "gis/placement.hpp"

namespace wayout::loader {

/// Finds the walkable cell whose centre is nearest to a place, in a logarithmic time for each row
/// between the two.
class SnapIndex {
 public:
  struct Found {
    Position cell;
    double metres;
  };

  /// `map` must have a scale.
  SnapIndex(const Map& map, const std::function<bool(Position)>& is_walkable);

  /// It stays on the floor of `place`.
  [[nodiscard]] std::optional<Found> nearest(gis::Offset place, double most_metres) const;

 private:
  struct Run {
    std::int32_t first;
    std::int32_t last;
  };

  std::vector<std::vector<Run>> rows_;
  std::int32_t floor_rows_;
  double cell_width_;
  double cell_height_;
};

}  // namespace wayout::loader
