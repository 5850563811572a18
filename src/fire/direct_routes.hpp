#pragma once

// With no hazard nobody has a deadline, so a few people need no field: A* leads each towards the
// ways out, by jump points where all cells have one speed.

#include <optional>
#include <vector>

#include "site/timed_model.hpp"
#include "wayout/fire.hpp"

namespace wayout::fire {

/// Whether `direct_routes` knows all that the two ask for: 4 or 8 moves on one level floor, at any
/// speeds and after any delay, with no hazard.
[[nodiscard]] bool direct_routes_apply(const Map& map, const Scenario& scenario);

/// Whether it is likely to be quicker than the fields.
[[nodiscard]] bool direct_routes_pay(const Map& map);

/// Everybody's escape, with the times that the fields give. Nothing if that takes more than
/// `most_steps`, or times grow too long to be exact. `model` is that of `map`.
[[nodiscard]] std::optional<std::vector<Escape>> direct_routes(const Map& map,
                                                               const TimedModel& model,
                                                               std::size_t most_steps,
                                                               ProgressMeter& progress);

}  // namespace wayout::fire
