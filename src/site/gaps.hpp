#pragma once

#include <cstdlib>
#include <span>
#include <vector>

#include "grid/bit_grid.hpp"
#include "grid/clearance.hpp"

namespace wayout {

/// A gap of up to these metres parts two rooms.
constexpr double kWidestDoorway = 3;

/// A straight line between two walls. Its ends are corners of cells, each named by the cell of
/// which it is the top left. If it is level or upright, a wall that it starts from is on its left.
struct Gap {
  Position from;
  Position to;
  double width = 0;            ///< In metres.
  bool joins_corners = false;  ///< If not, it ends on the face of a wall.

  /// Calls `visit(left, right)` for the cells on both sides of each piece of a staircase along it.
  /// They may be walls, or off the map.
  template <typename Visit>
  void for_each_side(Visit visit) const {
    const std::int64_t rows = std::abs(to.row - from.row);
    const std::int64_t cols = std::abs(to.col - from.col);
    std::int64_t balance = rows - cols;
    for (Position at = from; at != to;) {
      if (balance > 0) {
        const bool down = to.row > at.row;
        const std::int32_t row = down ? at.row++ : --at.row;
        visit(Position{row, at.col - (down ? 0 : 1)}, Position{row, at.col - (down ? 1 : 0)});
        balance -= 2 * cols;
      } else {
        const bool right = to.col > at.col;
        const std::int32_t col = right ? at.col++ : --at.col;
        visit(Position{at.row - (right ? 1 : 0), col}, Position{at.row - (right ? 0 : 1), col});
        balance += 2 * rows;
      }
    }
  }
};

/// The places where the walls round `open` come closest, up to `widest` metres apart. Beyond the
/// map is wall. A wide, slanting gap is left out if two others pass no more, with `edge` unused at
/// each wall.
///
/// For each corner of a wall, linear in the rows that it can see.
[[nodiscard]] std::vector<Gap> find_gaps(const BitGrid& open, CellSize cell, double edge,
                                         double widest);

/// Whether a line that is parallel to `gap`, up to a few widths to one side, is clearly longer.
[[nodiscard]] bool is_wider_beside(const Gap& gap, bool on_right, const BitGrid& open,
                                   CellSize cell);

/// Of open gaps whose ends are close, as those of a ragged wall are, keeps only the narrowest.
/// People who start between two would miss one, so where they stand thickly all doorways stay.
void drop_near_twins(std::vector<Gap>& gaps, CellSize cell, double edge,
                     std::span<const Person> people);

}  // namespace wayout
