#pragma once

// Random crowds, and figures of their plans.

#include "support/scenarios.hpp"
#include "wayout/fire.hpp"

namespace wayout::testing {

/// A grid of rooms on cells of 0.5 m, with doorways of 0.5 to 1.5 m, and up to this many people.
Map random_rooms(Random& random, int exits, int people);

/// A small ragged building or some rooms, with groups, people who differ, and any mix of options.
Trial crowd_trial(Random& random);

/// When the last who escapes is out.
double last_of(const FirePlan& plan);
std::int64_t saved_in(const Map& map, const FirePlan& plan);

}  // namespace wayout::testing
