#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "field/terrain.hpp"
#include "grid/bit_grid.hpp"

namespace wayout::field {

using Quanta = std::int64_t;

/// Past this the fields round their sums.
constexpr Quanta kExactQuanta = Quanta{1} << 53;

/// What an A* search with 4 or 8 moves heads for.
class WaysOut {
 public:
  /// `leaving_time` gives what it takes to be out from a cell, which is +∞ but on a way out.
  /// `exits` must outlive this.
  WaysOut(const Terrain& terrain, const BitGrid& exits, bool with_border,
          std::function<double(Position)> leaving_time);
  WaysOut(const Terrain& terrain, Position goal);

  /// At the greatest speed.
  [[nodiscard]] Quanta step(int move) const { return steps_[move]; }

  /// The least time from `cell` to any of them: at the greatest speed, and through the walls.
  [[nodiscard, gnu::always_inline]] Quanta least_time(Position cell) const {
    Quanta least = kExactQuanta;
    for (const auto& [first, last, is_whole] : boxes()) {
      const Quanta rows = std::max(std::max(first.row - cell.row, cell.row - last.row), 0);
      const Quanta cols = std::max(std::max(first.col - cell.col, cell.col - last.col), 0);
      least = std::min(
          least, rows * steps_[0] + cols * steps_[2] - std::min(rows, cols) * saved_by_diagonal_);
    }
    return least;
  }

  /// How many times `kMove` leads from `cell` to the first of them. 0 if that is over `most`.
  template <int kMove>
  [[nodiscard, gnu::always_inline]] std::int32_t steps_to_first(Position cell,
                                                                std::int32_t most) const {
    constexpr Position kStep = kMoves[kMove];
    constexpr auto kAlong = kStep.col == 0 ? &Position::row : &Position::col;
    constexpr auto kAcross = kStep.col == 0 ? &Position::col : &Position::row;
    std::int32_t found = 0;
    for (const auto& [first, last, is_whole] : boxes()) {
      if (static_cast<std::uint32_t>(cell.*kAcross - first.*kAcross) >
          static_cast<std::uint32_t>(last.*kAcross - first.*kAcross)) [[likely]]
        continue;
      const std::int32_t one = (first.*kAlong - cell.*kAlong) * kStep.*kAlong;
      const std::int32_t other = (last.*kAlong - cell.*kAlong) * kStep.*kAlong;
      for (std::int32_t steps = std::max(std::min(one, other), 1);
           steps <= std::min(std::max(one, other), most); ++steps)
        if (is_whole || exits_->test({cell.row + steps * kStep.row, cell.col + steps * kStep.col}))
          found = most = steps;
    }
    return found;
  }

  [[nodiscard]] double leaving_time(Position cell) const { return leaving_time_(cell); }

 private:
  struct Box {
    Position first;
    Position last;
    bool is_whole = true;  // If not, only its exits are ways out.
  };
  static constexpr std::size_t kMostBoxesOfExits = 8;

  [[nodiscard]] std::span<const Box> boxes() const { return {boxes_.data(), box_count_}; }
  void set_steps(const Terrain& terrain);
  void add_exits(const BitGrid& exits);

  std::array<Quanta, 8> steps_{};
  Quanta saved_by_diagonal_ = 0;
  std::array<Box, kMostBoxesOfExits + 4> boxes_;
  std::size_t box_count_ = 0;
  const BitGrid* exits_ = nullptr;
  std::function<double(Position)> leaving_time_;
};

/// The earliest way out that a search has found so far.
struct Best {
  Quanta time = kExactQuanta;
  Position cell;
  bool may_be_inexact = false;  ///< Whether a walk was dropped for taking `kExactQuanta`.

  /// Notes that `at` is reached at `then`, and returns the least time of a route that way.
  [[gnu::always_inline]] Quanta reach(const WaysOut& ways_out, Position at, Quanta then) {
    const Quanta left = ways_out.least_time(at);
    if (left == 0) [[unlikely]]
      try_leaving(ways_out, at, then);
    if (then + left >= kExactQuanta) [[unlikely]]
      may_be_inexact = true;
    return then + left;
  }

  /// Whether no route through `at` at `then` can be earlier.
  [[nodiscard]] bool rules_out(const WaysOut& ways_out, Position at, Quanta then) const {
    return time < kExactQuanta && then + ways_out.least_time(at) >= time;
  }

 private:
  void try_leaving(const WaysOut& ways_out, Position at, Quanta then);
};

}  // namespace wayout::field
