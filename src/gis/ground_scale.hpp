#pragma once

// How true a grid's distances are. It is measured, since every projection distorts somewhere.

#include <optional>

#include "gis/frame.hpp"

namespace wayout::gis {

/// The metres on the ground that one metre of a grid stands for, over all places and directions.
struct GroundScale {
  static constexpr double kTolerance = 0.01;

  double least = 1;
  double greatest = 1;

  [[nodiscard]] bool is_true() const {
    return least >= 1 - kTolerance && greatest <= 1 + kTolerance;
  }
  /// Whether one factor makes it true.
  [[nodiscard]] bool is_even() const {
    return greatest * (1 - kTolerance) <= least * (1 + kTolerance);
  }
};

/// True for a frame that is nowhere on the Earth. Empty if it takes GDAL, and that is missing.
[[nodiscard]] std::optional<GroundScale> ground_scale(const Frame& frame);

}  // namespace wayout::gis
