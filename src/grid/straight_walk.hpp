#pragma once

#include <vector>

#include "wayout/map.hpp"

namespace wayout {

/// A cell on a straight walk, with the shares of the walk at which it is entered and left.
struct Crossing {
  Position cell;
  double enters;
  double leaves;

  /// When the walker must be ahead of the hazard there.
  [[nodiscard]] double share() const {
    return enters == 0 ? 0 : leaves == 1 ? 1 : (enters + leaves) / 2;
  }
};

/// The cells of `map` that the line meets, if only at a corner, row by row.
[[nodiscard]] std::vector<Crossing> cells_between(const Map& map, Spot from, Spot to);

/// Whether anybody has a delay of their own, or walks from a given place or to that of an exit.
[[nodiscard]] bool has_own_departures(const Map& map);

}  // namespace wayout
