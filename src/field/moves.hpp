#pragma once

#include <array>

#include "wayout/map.hpp"

namespace wayout::field {

/// Four straight moves, four diagonal ones and eight knight moves; a search takes the first 4, 8 or
/// 16. Each group of four fills the lanes of one vector in the kernel.
// clang-format off
constexpr std::array<Position, 16> kMoves{{{-1,  0}, {1,  0}, { 0, -1}, {0, 1},
                                           {-1, -1}, {1, -1}, {-1,  1}, {1, 1},
                                           {-2, -1}, {2, -1}, {-2,  1}, {2, 1},
                                           {-1, -2}, {1, -2}, {-1,  2}, {1, 2}}};
// clang-format on

/// A number for each of `kMoves`.
using ByMove = std::array<double, kMoves.size()>;

/// Moves from this one on are a cell's links, in the order of `Links::of`.
constexpr int kFirstLink = kMoves.size();

constexpr bool is_link(int move) { return move >= kFirstLink; }
constexpr bool has_sides(int move) { return move >= 4 && !is_link(move); }
constexpr bool is_knight(int move) { return move >= 8 && !is_link(move); }

// These three take no link.
constexpr int reverse(int move) { return move < 4 ? move ^ 1 : move ^ 3; }
constexpr Position moved(Position cell, int move, std::int32_t times = 1) {
  return {cell.row + times * kMoves[move].row, cell.col + times * kMoves[move].col};
}
/// The two cells that a diagonal or knight move passes between.
constexpr std::array<Position, 2> side_cells(Position from, int move) {
  const auto [down, across] = kMoves[move];
  const Position to = moved(from, move);
  if (!is_knight(move)) return {{{from.row, to.col}, {to.row, from.col}}};
  return {{{from.row + down / 2, from.col + across / 2}, {to.row - down / 2, to.col - across / 2}}};
}

}  // namespace wayout::field
