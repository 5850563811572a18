#pragma once

// The steps of jump point search (Harabor and Grastien, 2011), where no diagonal cuts a corner. Of
// equally short routes it keeps those that take their diagonals first. These leave a straight line
// only just past the end of a wall, which `JumpLines` marks.

#include <array>
#include <cstddef>
#include <cstdint>

#include "field/moves.hpp"
#include "grid/jump_lines.hpp"

namespace wayout::field {

/// The move by which a search comes to its start.
constexpr int kNoMove = 8;

/// The bit of a neighbour in `Jumps::around`.
constexpr unsigned neighbour_bit(Position step) { return 1U << (3 * step.row + step.col + 4); }

/// The cells that must be open for one of the first 8 `kMoves`.
constexpr unsigned cells_needed(int move) {
  const Position step = kMoves[move];
  return neighbour_bit(step) | neighbour_bit({step.row, 0}) | neighbour_bit({0, step.col});
}

/// The upright and the level move that make up a diagonal one.
constexpr std::array<int, 2> parts_of(int move) { return {move & 1, move >> 1}; }

/// By the move that led to a cell and by `Jumps::around` it: a bit for each move worth taking.
extern const std::array<std::array<std::uint8_t, 512>, kNoMove + 1> kOnwardMoves;

class Jumps {
 public:
  /// How far a straight move leads.
  struct Jump {
    std::int32_t length;
    bool may_turn;  ///< If not, it only meets a wall.
  };

  /// Both must outlive it.
  Jumps(const BitGrid& open, const JumpLines& lines)
      : open_(open.data() + open.tiling().tile_of({})),
        stride_(open.tiling().stride()),
        lines_(&lines) {}

  /// `cell` may be just off the map.
  [[nodiscard]] bool is_open(Position cell) const {
    return (open_[(cell.row >> 3) * stride_ + (cell.col >> 3)] & cell_bit(cell.row, cell.col)) != 0;
  }

  /// The 3×3 cells around `cell` that are open, as bits in reading order.
  [[nodiscard]] unsigned around(Position cell) const {
    const std::int32_t left = cell.col - 1;
    unsigned cells = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
      const std::int32_t row = cell.row - 1 + i;
      const Tile* const tiles = open_ + (row >> 3) * stride_ + (left >> 3);
      const int shift = (row & 7) * kTileSide;
      const Tile line = (tiles[0] >> shift & kTopRow) | tiles[1] >> shift << kTileSide;
      cells |= static_cast<unsigned>(line >> (left & 7) & 7) << (3 * i);
    }
    return cells;
  }

  /// For one of the four straight moves.
  [[nodiscard, gnu::always_inline]] Jump jump(Position from, int move) const {
    const std::int32_t steps = move == 0   ? lines_->steps<true, -1>(from.col, from.row)
                               : move == 1 ? lines_->steps<true, 1>(from.col, from.row)
                               : move == 2 ? lines_->steps<false, -1>(from.row, from.col)
                                           : lines_->steps<false, 1>(from.row, from.col);
    const bool may_turn = is_open(moved(from, move, steps));
    return {steps - (may_turn ? 0 : 1), may_turn};
  }

 private:
  const Tile* open_;
  std::ptrdiff_t stride_;
  const JumpLines* lines_;
};

}  // namespace wayout::field
