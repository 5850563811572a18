#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wayout/limits.hpp"
#include "wayout/map.hpp"
#include "wayout/route.hpp"
#include "wayout/scenario.hpp"

namespace wayout {

/// Time spent in a queue, before entering `route[step]`.
struct Wait {
  std::int64_t step = 0;
  double time = 0;
};

/// A 4-connected patch of door, exit or stair cells, and its queue.
struct Opening {
  enum class Kind : std::uint8_t { door, exit, stair };

  Position cell;  ///< Its first.
  Kind kind = Kind::door;
  double width = 0;     ///< In metres.
  double capacity = 0;  ///< Persons a second.
  std::int64_t people = 0;
  double longest_wait = 0;
  double total_wait = 0;
  double last = 0;  ///< When the last person enters it.
};

[[nodiscard]] constexpr const char* name_of(Opening::Kind kind) {
  return kind == Opening::Kind::door ? "door" : kind == Opening::Kind::exit ? "exit" : "stair";
}

/// One person's race with the hazard.
struct Escape {
  Position start;
  Status status = Status::walled_in;
  double time = 0;  ///< When they are out, if they escape.
  /// They must set off strictly before this: +∞ if the way is never cut, −∞ if walled in.
  double deadline = 0;
  std::optional<Position> deadline_cell{};  ///< The cell whose arrival sets a finite deadline.
  Route route{};                            ///< Empty unless they escape.
  double waited = 0;                        ///< In queues. It is part of `time`.
  std::vector<Wait> waits{};                ///< In the order of the route.
  /// Of somebody whom the hazard overtakes because of queues: the route that they set out on.
  Route attempt{};
  /// With `door_holds`, of somebody who cannot get out: when the hazard comes to their own cell,
  /// less the safety time. +∞ if it never does.
  std::optional<double> safe_until{};
};

struct FirePlan {
  std::vector<Escape> people{};         ///< In the order of `Map::people()`.
  std::vector<std::string> warnings{};  ///< For `spell`.
  std::vector<Opening> openings{};  ///< With a `flow`: those that anybody enters, in reading order.
  std::optional<std::size_t> bottleneck{};  ///< The one of them that is busy longest, if any waits.
};

/// Finds, for each person on `map`, the earliest way out that is safe all along, and the deadline.
/// Throws `Error` if the scenario contradicts itself or the map.
///
/// Near-linear in the cells for each person.
[[nodiscard]] FirePlan escape_fire(const Map& map, const Scenario& scenario = {},
                                   const Limits& limits = {});

}  // namespace wayout
