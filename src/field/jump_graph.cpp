#include "field/jump_graph.hpp"

#include <algorithm>

namespace wayout::field {

void JumpGraph::clear() {
  ids_ = TilePages<Node>(tiling_);
  cells_.assign(1, {});
  sweeps_of_.assign(1, {});
  sweeps_.assign(1, {});
  arcs_.clear();
  edits_.clear();
}

void JumpGraph::trim() {
  constexpr std::size_t kMost = std::size_t{1} << 28;
  const std::size_t cells = std::size_t{1} * tiling_.rows() * tiling_.cols();
  if (sweeps_.size() + arcs_.size() + edits_.size() > std::min(8 * cells, kMost)) clear();
}

JumpGraph::Node JumpGraph::node_at(Position cell) {
  Node& node = ids_[cell];
  if (node != 0) return node;
  node = static_cast<Node>(cells_.size());
  cells_.push_back(cell);
  sweeps_of_.emplace_back();
  return node;
}

// A sweep also depends on the cells around those that it passes.
bool JumpGraph::outlasts_edits(const Sweep& sweep) const {
  constexpr std::size_t kMostCompared = 128;
  if (edits_.size() - sweep.edits > kMostCompared) return false;
  bool is_near = false;
  for (const auto& [first, last] : std::span(edits_).subspan(sweep.edits))
    is_near |= std::max({first.row - sweep.last.row, sweep.first.row - last.row,
                         first.col - sweep.last.col, sweep.first.col - last.col}) <= 1;
  return !is_near;
}

const JumpGraph::Sweep& JumpGraph::scan(const Jumps& jumps, Node node, int move) {
  // On open land, a longer one would mostly lead away from the goal.
  constexpr int kLongestDiagonal = 48;
  const auto edits = static_cast<std::uint32_t>(edits_.size());
  std::uint32_t index = sweeps_of_[node][move];
  if (index != 0 && outlasts_edits(sweeps_[index])) {
    sweeps_[index].edits = edits;
    return sweeps_[index];
  }
  if (index == 0) {
    index = sweeps_of_[node][move] = static_cast<std::uint32_t>(sweeps_.size());
    sweeps_.emplace_back();
  }
  const Position start = cells_[node];
  const std::size_t first_arc = arcs_.size();
  Position reach;  // in rows and columns from the start
  std::uint8_t diagonal = 0;
  const auto add = [&](Position to, std::int32_t straight, int last_move) {
    arcs_.push_back({node_at(to), straight, diagonal, static_cast<std::uint8_t>(last_move)});
  };
  // Returns whether its first step is open.
  const auto jump = [&](Position from, int straight, std::int32_t& farthest)
                        __attribute__((always_inline)) {
                          const auto [length, may_turn] = jumps.jump(from, straight);
                          if (may_turn) add(moved(from, straight, length), length, straight);
                          farthest = std::max(farthest, diagonal + length);
                          return length > 0;
                        };
  if (!has_sides(move)) jump(start, move, move < 2 ? reach.row : reach.col);
  for (Position cell = moved(start, move); has_sides(move) && jumps.is_open(cell);
       cell = moved(cell, move)) {
    if (++diagonal == kLongestDiagonal) {
      reach = {std::max<std::int32_t>(reach.row, diagonal),
               std::max<std::int32_t>(reach.col, diagonal)};
      add(cell, 0, move);
      break;
    }
    const bool is_upright_open = jump(cell, parts_of(move)[0], reach.row);
    if (!jump(cell, parts_of(move)[1], reach.col) || !is_upright_open) break;
  }
  const Position far{start.row + reach.row * kMoves[move].row,
                     start.col + reach.col * kMoves[move].col};
  return sweeps_[index] = {{std::min(start.row, far.row), std::min(start.col, far.col)},
                           {std::max(start.row, far.row), std::max(start.col, far.col)},
                           static_cast<std::uint32_t>(first_arc),
                           edits,
                           static_cast<std::uint8_t>(arcs_.size() - first_arc),
                           diagonal};
}

}  // namespace wayout::field
