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

JumpSearch::Node JumpSearch::node_at(Position cell) {
  const Node node = graph_.node_at(cell);
  if (node >= labels_.size()) labels_.resize(2 * graph_.size());
  return node;
}

[[gnu::always_inline]] inline void JumpSearch::reach(Node node, Quanta time, int move,
                                                     Position parent) {
  Label& label = labels_[node];
  if (const Quanta known = time_of(label.key); time >= known) {
    if (label.key == 0) best_.may_be_inexact = true;
    // Each way of coming has its own jumps.
    if (time > known || label.key == 0 || (label.key >> move & 1) != 0) return;
  } else {
    if (label.key == 0) reached_.push_back(node);
    label = {0, parent};
  }
  const Quanta own = (kExactQuanta - time) << kMoveBits | Quanta{1} << move;
  label.key |= own;
  if (const Quanta estimate = best_.reach(*ways_out_, graph_.cell(node), time);
      estimate < best_.time)
    queue_.push(estimate, {own, node});
}

// The graph knows no goals, so a sweep that may pass one is looked at again.
void JumpSearch::reach_goals(const Jumps& jumps, Position start, Quanta time, int move,
                             int diagonal) {
  const auto look = [&](Position from, Quanta then, int straight) {
    const auto corners = [&](std::int32_t length) {
      return std::minmax({from, moved(from, straight, length)});
    };
    if (const auto [first, last] = corners(Map::kMaxSide - 1); !ways_out_->may_lie_in(first, last))
      return;
    const auto [first, last] = corners(jumps.jump(from, straight).length);
    ways_out_->for_each_in(first, last, [&](Position goal) {
      const Quanta steps = std::abs(goal.row - from.row) + std::abs(goal.col - from.col);
      if (goal != start)
        reach(node_at(goal), then + steps * ways_out_->step(straight), steps > 0 ? straight : move,
              start);
    });
  };
  if (!has_sides(move)) look(start, time, move);
  for (int steps = 1; steps <= diagonal; ++steps)
    for (const int straight : parts_of(move))
      look(moved(start, move, steps), time + steps * ways_out_->step(move), straight);
}

[[gnu::always_inline]] inline void JumpSearch::jump_from(const Jumps& jumps, Node node, Quanta time,
                                                         int came_by) {
  const Position cell = graph_.cell(node);
  for (unsigned moves = kOnwardMoves[came_by][jumps.around(cell)]; moves != 0; moves &= moves - 1) {
    const int move = std::countr_zero(moves);
    const JumpGraph::Sweep& sweep = graph_.sweep(jumps, node, move);
    if (graph_.size() > labels_.size()) labels_.resize(2 * graph_.size());
    if (ways_out_->may_lie_in(sweep.first, sweep.last))
      reach_goals(jumps, cell, time, move, sweep.diagonal);
    for (const auto [to, straight, diagonal, last_move] : graph_.arcs(sweep))
      reach(to, time + diagonal * ways_out_->step(move) + straight * ways_out_->step(last_move),
            last_move, cell);
  }
}

bool JumpSearch::run(const Jumps& jumps, const WaysOut& ways_out, Position start, Quanta set_off,
                     std::size_t& steps_left, ProgressMeter& progress) {
  for (const Node node : reached_) labels_[node].key = 0;
  reached_.clear();
  graph_.trim();
  ways_out_ = &ways_out;
  best_ = {};
  queue_.restart(std::min(ways_out.step(0), ways_out.step(2)),
                 set_off + ways_out.least_time(start));
  reach(node_at(start), set_off, kNoMove, start);
  while (true) {
    const std::span<const Entry> taken = queue_.take(1);
    if (taken.empty() || queue_.least() >= best_.time) return true;
    const auto [key, node] = taken.front();
    const Quanta time = time_of(key);
    if (time_of(labels_[node].key) != time || best_.rules_out(ways_out, graph_.cell(node), time))
      continue;
    if (steps_left-- == 0) return false;
    progress.advance(0, 1);
    jump_from(jumps, node, time, first_move(key));
  }
}

Route JumpSearch::route() {
  const auto steps_between = [](Position one, Position other) {
    return std::minmax({std::abs(one.row - other.row), std::abs(one.col - other.col)});
  };
  const auto parent_of = [this](Position cell) { return labels_[node_at(cell)].parent; };
  std::size_t size = 1;
  for (Position cell = best_.cell; parent_of(cell) != cell; cell = parent_of(cell))
    size += steps_between(cell, parent_of(cell)).second;
  Route route(size, best_.cell);
  for (Position* last = &route.back(); last != route.data();) {
    const Position from = parent_of(*last);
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
