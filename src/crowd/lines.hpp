#pragma once

// The network of a crowd's routes: the lines in which people wait, and each party's legs from one
// to the next. Times are in quanta, on the model's clock.

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/crossings.hpp"
#include "crowd/standing_room.hpp"

namespace wayout::crowd {

/// The queue at one side of an opening.
struct Line {
  Openings::Id opening = 0;
  bool is_reversed = false;
  double headway = 0;
  StandingRoom room{};
  double stair_area = 0;               ///< Of the flights that lead into its room.
  std::vector<Position> stair_ends{};  ///< Where those begin.
  std::int64_t storage = 0;   ///< With this many on their way to it, nobody else may come in.
  std::int64_t places = 0;    ///< Those that people come to stand on.
  double last_step = kNever;  ///< The shortest of the steps through the opening.
  double pace = 0;            ///< The most that a metre of the way to it takes.
};

/// The part of a route that ends with an opening that has a queue.
struct Leg {
  std::uint32_t line;
  std::uint32_t step;
  double time;  ///< As a `Crossing`'s.
};

struct Lines {
  /// Throws `Error` if the people and their passages are past the limit.
  Lines(const Site& site, std::span<const Party> parties, ProgressMeter& progress);

  [[nodiscard]] std::span<const Leg> legs_of(std::size_t party) const {
    return std::span(legs).subspan(first_legs[party], first_legs[party + 1] - first_legs[party]);
  }

  std::vector<Line> lines;
  std::vector<Leg> legs;
  std::vector<std::size_t> first_legs;  ///< By party, and one more.
};

}  // namespace wayout::crowd
