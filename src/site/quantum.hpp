#pragma once

#include "field/terrain.hpp"
#include "wayout/map.hpp"
#include "wayout/scenario.hpp"

namespace wayout {

/// The fixed point of a run: how its ticks or seconds turn into whole quanta.
struct Quantum {
  double per_time = 1;     ///< Quanta in a tick or a second.
  double per_arrival = 1;  ///< Quanta in one unit of the scenario's arrival times.
  double time_per_arrival = 1;
  field::ByMove half_step{};  ///< As in `StepCosts`.
};

/// The length of each move between cells of this size, in metres.
[[nodiscard]] field::ByMove move_lengths(const Georeference& place);

/// Picks the finest quantum that keeps the times that matter exact. `arrivals` is the range of the
/// scenario's own arrival times, and `fastest` the highest walking speed.
[[nodiscard]] Quantum choose_quantum(const Map& map, const Scenario& scenario, Range arrivals,
                                     double fastest);

}  // namespace wayout
