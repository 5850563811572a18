#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wayout/fire.hpp"
#include "wayout/limits.hpp"
#include "wayout/map.hpp"
#include "wayout/route.hpp"

namespace wayout {

/// One person's way out through the opened doors.
struct Walk {
  Position start;
  Status status = Status::walled_in;
  Route route{};  ///< Empty unless they escape.
};

struct DoorPlan {
  std::int64_t cost = 0;          ///< Of the opened doors; their number, unless doors have costs.
  bool optimal = true;            ///< Proven: no plan is cheaper.
  std::int64_t lower_bound = 0;   ///< No plan costs less. Equals `cost` when `optimal`.
  std::vector<Position> doors{};  ///< Each opened door's first cell, in reading order.
  std::vector<Walk> people{};     ///< In the order of `Map::people()`.
  /// Of a plan in time: what the people who get out would need if there were no hazard.
  std::optional<std::int64_t> cost_without_hazard{};
  bool optimal_without_hazard = true;  ///< If not, that is only the best plan that was found.
};

/// Finds the cheapest set of doors that lets every person on `map` out.
/// People who are walled in are marked so in the plan, and the rest are solved.
///
/// If `limits` run out first, the plan is still valid, `optimal` is false, and the best
/// cost lies between `lower_bound` and `cost`.
///
/// Linear in the cells for up to two people; exponential in their number at worst.
[[nodiscard]] DoorPlan open_doors(const Map& map, const Limits& limits = {});

struct TimedDoorPlan {
  DoorPlan doors{};
  /// Each person's race through the opened doors. Those who are too late even with every door open
  /// have the deadline that they would have then.
  FirePlan fire{};
};

/// Finds the cheapest set of doors with which everybody escapes who would with all doors open, by
/// the rules of `escape_fire`. Doors close behind people, so the hazard is the same for every plan.
/// `door_holds` is 0 unless given. It keeps to `limits` as `open_doors` does.
/// Throws `Error` if the scenario contradicts itself or the map, or has `max_doors`.
///
/// For a crowd, as many must escape as with all doors open, queues included, and the routes are
/// balanced.
///
/// Near-linear in the cells for a few people; exponential in their number at worst.
[[nodiscard]] TimedDoorPlan open_doors_in_time(const Map& map, const Scenario& scenario = {},
                                               const Limits& limits = {});

}  // namespace wayout
