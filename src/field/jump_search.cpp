#include "field/jump_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <span>

namespace wayout::field {
namespace {

// A key is how long before `kExactQuanta` its cell is reached, over a bit for each move that
// comes then. So 0 is unreached.
constexpr int kMoveBits = kNoMove + 1;
Quanta time_of(Quanta key) { return kExactQuanta - (key >> kMoveBits); }
int first_move(Quanta key) { return std::countr_zero(static_cast<std::uint64_t>(key)); }

}  // namespace

bool JumpSearch::applies(const Terrain& terrain, const WaysOut& ways_out) {
  const Quanta upright = ways_out.step(0);
  const Quanta level = ways_out.step(2);
  return terrain.moves == 8 && terrain.costs.speed.is_constant() &&
         ways_out.step(4) > std::max(upright, level) && ways_out.step(4) < upright + level;
}

void JumpSearch::reach(Position cell, Quanta time, int move, Position parent) {
  Label& label = labels_[cell];
  if (const Quanta known = time_of(label.key); time >= known) {
    if (label.key == 0) best_.may_be_inexact = true;
    // Each way of coming has its own jumps.
    if (time > known || label.key == 0 || (label.key >> move & 1) != 0) return;
  } else {
    if (label.key == 0) reached_.push_back(&label);
    label = {0, parent};
  }
  const Quanta own = (kExactQuanta - time) << kMoveBits | Quanta{1} << move;
  label.key |= own;
  if (const Quanta estimate = best_.reach(*ways_out_, cell, time); estimate < best_.time)
    queue_.push(estimate, {own, cell});
}

// Returns whether its first step is open.
template <int kMove>
[[gnu::always_inline]] inline bool JumpSearch::jump_straight(const Jumps& jumps, Position cell,
                                                             Quanta time, Position parent) {
  const auto [length, may_turn] = jumps.jump<kMove>(cell);
  const std::int32_t to_goal = ways_out_->steps_to_first<kMove>(cell, length);
  if (may_turn || to_goal > 0) {
    const std::int32_t steps = to_goal > 0 ? to_goal : length;
    reach({cell.row + steps * kMoves[kMove].row, cell.col + steps * kMoves[kMove].col},
          time + steps * ways_out_->step(kMove), kMove, parent);
  }
  return length > 0;
}

// Its cells need no labels. It is put off once it has strayed far from the way to the goal.
template <int kMove>
void JumpSearch::jump_diagonally(const Jumps& jumps, Position parent, Quanta time) {
  constexpr int kMostSteps = 64;
  constexpr int kMostStray = 16;
  const Quanta step = ways_out_->step(kMove);
  const Quanta too_late = std::min(queue_.least() + kMostStray * step, best_.time);
  Position cell = moved(parent, kMove);
  for (int steps = 0;; ++steps) {
    time += step;
    if (const Quanta left = ways_out_->least_time(cell);
        left == 0 || time + left >= too_late || steps == kMostSteps)
      return reach(cell, time, kMove, parent);
    const bool is_upright_open =
        jump_straight < kMoves[kMove].row<0 ? 0 : 1>(jumps, cell, time, parent);
    const bool is_level_open =
        jump_straight < kMoves[kMove].col<0 ? 2 : 3>(jumps, cell, time, parent);
    cell = moved(cell, kMove);
    if (!is_upright_open || !is_level_open || !jumps.is_open(cell)) return;
  }
}

[[gnu::always_inline]] inline void JumpSearch::jump_from(const Jumps& jumps, Position cell,
                                                         Quanta time, int came_by) {
  for (unsigned moves = kOnwardMoves[came_by][jumps.around(cell)]; moves != 0; moves &= moves - 1)
    // clang-format off
    switch (std::countr_zero(moves)) {
      case 0: jump_straight<0>(jumps, cell, time, cell); break;
      case 1: jump_straight<1>(jumps, cell, time, cell); break;
      case 2: jump_straight<2>(jumps, cell, time, cell); break;
      case 3: jump_straight<3>(jumps, cell, time, cell); break;
      case 4: jump_diagonally<4>(jumps, cell, time); break;
      case 5: jump_diagonally<5>(jumps, cell, time); break;
      case 6: jump_diagonally<6>(jumps, cell, time); break;
      default: jump_diagonally<7>(jumps, cell, time);
    }
  // clang-format on
}

bool JumpSearch::run(const Jumps& jumps, const WaysOut& ways_out, Position start, Quanta set_off,
                     std::size_t& steps_left, ProgressMeter& progress) {
  for (Label* const label : reached_) label->key = 0;
  reached_.clear();
  ways_out_ = &ways_out;
  best_ = {};
  queue_.restart(std::min(ways_out.step(0), ways_out.step(2)) / 2,
                 set_off + ways_out.least_time(start));
  reach(start, set_off, kNoMove, start);
  while (true) {
    const std::span<const Entry> taken = queue_.take(1);
    if (taken.empty() || queue_.least() >= best_.time) return true;
    const auto [key, cell] = taken.front();
    const Quanta time = time_of(key);
    if (time_of(labels_[cell].key) != time || best_.rules_out(ways_out, cell, time)) continue;
    if (steps_left-- == 0) return false;
    progress.advance(0, 1);
    jump_from(jumps, cell, time, first_move(key));
  }
}

Route JumpSearch::route() {
  const auto steps_between = [](Position one, Position other) {
    return std::minmax({std::abs(one.row - other.row), std::abs(one.col - other.col)});
  };
  std::size_t size = 1;
  for (Position cell = best_.cell; labels_[cell].parent != cell; cell = labels_[cell].parent)
    size += steps_between(cell, labels_[cell].parent).second;
  Route route(size, best_.cell);
  for (Position* last = &route.back(); last != route.data();) {
    const Position from = labels_[*last].parent;
    const auto [diagonals, steps] = steps_between(from, *last);
    const Position diagonal{last->row < from.row ? -1 : 1, last->col < from.col ? -1 : 1};
    const Position turn{from.row + diagonals * diagonal.row, from.col + diagonals * diagonal.col};
    const Position straight{last->row != turn.row ? diagonal.row : 0,
                            last->col != turn.col ? diagonal.col : 0};
    last -= steps;
    for (int i = 0; i < diagonals; ++i)
      last[i] = {from.row + i * diagonal.row, from.col + i * diagonal.col};
    for (int i = 0; i < steps - diagonals; ++i)
      last[diagonals + i] = {turn.row + i * straight.row, turn.col + i * straight.col};
  }
  return route;
}

}  // namespace wayout::field
