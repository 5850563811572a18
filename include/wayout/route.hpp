#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "wayout/map.hpp"

namespace wayout {

enum class Status : std::uint8_t {
  escapes,
  too_late,   ///< Walls allow a way out, but the hazard does not.
  walled_in,  ///< Walls allow none.
  no_room,    ///< Every way out that they could reach in time is full.
};

/// Somebody who stands where the speed is zero, so that the deadline is NaN, is walled in.
[[nodiscard]] inline Status status_of_deadline(double deadline) {
  if (deadline > 0) return Status::escapes;
  return std::isfinite(deadline) ? Status::too_late : Status::walled_in;
}

/// Every cell from a person's start to the exit or border cell.
using Route = std::vector<Position>;

/// The width in metres of the narrowest opening between two walls that `route` passes through.
/// Brushing past one wall is no gap. Empty if the map has no scale or the route passes through
/// none.
[[nodiscard]] std::optional<double> narrowest_gap(const Map& map, const Route& route);

}  // namespace wayout
