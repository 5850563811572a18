#pragma once

// What became of each person, in the same form for every command.

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wayout/run.hpp"

namespace wayout::describe {

/// A figure that the result does not have is NaN.
struct Outcome {
  std::int64_t count = 1;  ///< The people that this one stands for.
  Status status = Status::escapes;
  double time = NAN;
  double waited = 0;
  double deadline = NAN;
  std::optional<Position> deadline_cell{};
  std::span<const Position> route{};  ///< It lies in the plan.
  double safe_until = NAN;            ///< Only of somebody who does not escape.
  std::vector<Outcome> parts{};  ///< If its people fare differently. It has the worst's figures.
};

/// The plan in time, or that of a margin map's crowd, or null.
[[nodiscard]] const FirePlan* timed_plan(const Result& result);

/// In the order of `Map::people()`.
[[nodiscard]] std::vector<Outcome> outcomes_of(const Result& result);

/// Calls `visit` for each of `outcomes` that has no parts, and for each part.
template <typename Visit>
void for_each_part(std::span<const Outcome> outcomes, Visit visit) {
  for (const Outcome& outcome : outcomes) {
    if (outcome.parts.empty()) visit(outcome);
    for (const Outcome& part : outcome.parts) visit(part);
  }
}

/// When the last who escapes is out, or NaN.
[[nodiscard]] double last_out(std::span<const Outcome> outcomes);

/// Weighted by `count`.
struct Totals {
  explicit Totals(std::span<const Outcome> outcomes);

  std::int64_t people = 0;
  std::int64_t escapes = 0;
  std::int64_t too_late = 0;
  std::int64_t walled_in = 0;
  std::int64_t no_room = 0;
};

/// Indices: the too late, the walled in, and then the tightest deadlines and the longest walks.
[[nodiscard]] std::vector<std::size_t> worst_first(std::span<const Outcome> outcomes);

/// The first `most` of those. If that leaves only the lost, the tightest few of the rest follow.
[[nodiscard]] std::vector<std::size_t> worst_few(std::span<const Outcome> outcomes,
                                                 std::size_t most);

/// Whether there is a hazard in the result: an arrival time, or a fire that plays a part.
[[nodiscard]] bool has_hazard(const Result& result);

}  // namespace wayout::describe
