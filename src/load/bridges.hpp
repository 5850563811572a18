#pragma once

#include <span>
#include <vector>

#include "gis/features.hpp"
#include "wayout/map.hpp"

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
  [[nodiscard]] Raster lifted(const Raster& times, std::int32_t top, bool is_water) const;

 private:
  using Part = std::pair<Position, std::size_t>;  // with its bridge

  std::vector<Part> cells_;  // in reading order
  std::vector<Part> ends_;
};

}  // namespace wayout::loader
