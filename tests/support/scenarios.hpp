#pragma once

// Random scenarios, and the plain forward walk that results under them are held to.

#include <optional>

#include "support/maps.hpp"
#include "verify/timetable.hpp"
#include "wayout/scenario.hpp"

namespace wayout::testing {

using verify::kNever;

struct Trial {
  Map map;
  Scenario scenario{};
};

/// A map of at most `side`×`side` cells, with any rules, under any mix of options.
Trial random_trial(Random& random, int side);

/// Gives some people and exits a given place, and may close the border but for its safe ground.
void add_straight_walks(Random& random, Map& map);

/// When somebody who leaves `start` at `time` is out at the earliest, if they can get out.
/// It takes only arrival and step times from `times`, and ends on a safe cell if `until_safe`.
std::optional<double> walk_forward(const verify::Timetable& times, Position start, double time,
                                   bool until_safe = false);

}  // namespace wayout::testing
