#include "field/sweeps.hpp"

#include <algorithm>
#include <utility>

namespace wayout::field {

const Sweeps::Sweep& Sweeps::from(const Jumps& jumps, JumpPoints& points, JumpPoints::Id start,
                                  int move) {
  std::uint32_t& first = points[start].sweep;
  std::uint32_t index = first;
  while (index != 0 && sweeps_[index].move != move) index = sweeps_[index].other;
  const bool is_known = index != 0;
  if (!is_known) {
    index = static_cast<std::uint32_t>(sweeps_.size());
    sweeps_.emplace_back().other = std::exchange(first, index);
    sweeps_.back().move = static_cast<std::uint8_t>(move);
  }
  Sweep& sweep = sweeps_[index];
  if (!is_known || !outlasts_edits(sweep)) scan(jumps, points, points[start].cell, sweep);
  sweep.edits = static_cast<std::uint32_t>(edits_.size());
  return sweep;
}

// A sweep also depends on the cells around those that it passes.
bool Sweeps::outlasts_edits(const Sweep& sweep) const {
  constexpr std::size_t kMostCompared = 64;
  return edits_.size() - sweep.edits <= kMostCompared &&
         std::ranges::none_of(std::span(edits_).subspan(sweep.edits), [&](const auto& edit) {
           const auto [first, last] = edit;
           return std::max({first.row - sweep.last.row, sweep.first.row - last.row,
                            first.col - sweep.last.col, sweep.first.col - last.col}) <= 1;
         });
}

void Sweeps::scan(const Jumps& jumps, JumpPoints& points, Position start, Sweep& sweep) {
  // On open land, a longer one would mostly lead away from the goal.
  constexpr std::uint8_t kLongest = 48;
  const std::array<int, 2> parts = parts_of(sweep.move);
  sweep.first_arc = static_cast<std::uint32_t>(arcs_.size());
  std::array<std::int32_t, 2> reach{};  // in rows and columns
  std::uint8_t diagonal = 0;
  bool goes_on = true;
  for (Position cell = moved(start, sweep.move); goes_on && jumps.is_open(cell);
       cell = moved(cell, sweep.move)) {
    if (++diagonal == kLongest) {
      arcs_.push_back({points.at(cell), 0, diagonal, sweep.move});
      break;
    }
#pragma GCC unroll 2
    for (const int side : {0, 1}) {
      const auto [length, may_turn] = jumps.jump(cell, 2 * side + (parts[side] & 1));
      if (may_turn)
        arcs_.push_back({points.at(moved(cell, parts[side], length)), length, diagonal,
                         static_cast<std::uint8_t>(parts[side])});
      reach[side] = std::max(reach[side], diagonal + length);
      goes_on = goes_on && length > 0;
    }
  }
  const Position far = moved(moved(start, parts[0], reach[0]), parts[1], reach[1]);
  sweep.first = {std::min(start.row, far.row), std::min(start.col, far.col)};
  sweep.last = {std::max(start.row, far.row), std::max(start.col, far.col)};
  sweep.arcs = static_cast<std::uint8_t>(arcs_.size() - sweep.first_arc);
  sweep.diagonal = diagonal;
}

}  // namespace wayout::field
