#pragma once

#include <set>
#include <span>
#include <vector>

#include "gis/features.hpp"
#include "wayout/map.hpp"
#include "wayout/raster.hpp"

namespace wayout::loader {

/// The roads that are tagged as bridges. Those that join are one.
class Bridges {
 public:
  Bridges() = default;
  /// `frame` is of one floor of `map`, and `width` in metres.
  Bridges(std::span<const gis::FeatureFile> roads, const Map& map, const gis::Frame& frame,
          double width);

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] bool hold(Position cell) const;

  /// `times` are of the floor that begins at the row `top`. Each bridge is lost with the first of
  /// its ends. Unless it `is_water`, a hazard that comes later to the ground below takes it too.
  /// Where a bridge outlasts the ground, nobody can climb onto it, so its sides are lost at once.
  [[nodiscard]] Raster lifted(const Raster& times, std::int32_t top, bool is_water);
  // Of all that was lifted so far.
  [[nodiscard]] bool is_raised(Position cell) const { return raised_.contains(cell); }
  [[nodiscard]] bool is_side(Position cell) const { return sides_.contains(cell); }
  /// The nearest side in the row or the column of a raised cell, or else that cell.
  [[nodiscard]] Position side_near(Position cell) const;

 private:
  using Part = std::pair<Position, std::size_t>;  // with its bridge

  std::vector<Part> cells_;  // in reading order
  std::vector<Part> ends_;
  double reach_ = 0;  // in cells, from an end to the ground that joins it
  std::set<Position> raised_;
  std::set<Position> sides_;
};

}  // namespace wayout::loader
