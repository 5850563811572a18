#pragma once

// A tile is 8×8 cells in one word: bit 8 * row + col is a cell. The bit tricks live here.

#include <bit>
#include <cstdint>

namespace wayout {

using Tile = std::uint64_t;

constexpr int kTileSide = 8;
constexpr Tile kWholeTile = ~Tile{0};
constexpr Tile kTopRow = 0xFF;
constexpr Tile kBottomRow = kTopRow << 56;
constexpr Tile kLeftColumn = 0x0101010101010101;
constexpr Tile kRightColumn = kLeftColumn << 7;

/// The bit of the cell at a map's `row` and `col`, within its tile.
constexpr Tile cell_bit(std::int32_t row, std::int32_t col) {
  return Tile{1} << ((row & 7) * kTileSide + (col & 7));
}

/// The first of `cells` in reading order.
constexpr Tile first_cell(Tile cells) { return cells & -cells; }

/// The top `count` rows, for a count from 0 to 8.
constexpr Tile top_rows(int count) {
  return count >= 8 ? kWholeTile : (Tile{1} << (8 * count)) - 1;
}

/// The left `count` columns, for a count from 0 to 8.
constexpr Tile left_columns(int count) { return kLeftColumn * ((Tile{1} << count) - 1); }

// One step within the tile. Cells that would leave it drop out.
constexpr Tile step_up(Tile cells) { return cells >> 8; }
constexpr Tile step_down(Tile cells) { return cells << 8; }
constexpr Tile step_left(Tile cells) { return (cells >> 1) & ~kRightColumn; }
constexpr Tile step_right(Tile cells) { return (cells << 1) & ~kLeftColumn; }

// One step over the tile's edge: the cells that it reaches in the next tile.
constexpr Tile cross_up(Tile cells) { return cells << 56; }
constexpr Tile cross_down(Tile cells) { return cells >> 56; }
constexpr Tile cross_left(Tile cells) { return (cells & kLeftColumn) << 7; }
constexpr Tile cross_right(Tile cells) { return (cells >> 7) & kLeftColumn; }

/// With rows and columns swapped, by exchanging blocks of 1, 2 and 4 cells across the diagonal.
constexpr Tile transposed(Tile cells) {
  const auto exchange = [&](Tile blocks, int distance) {
    const Tile differ = (cells ^ cells >> distance) & blocks;
    cells ^= differ | differ << distance;
  };
  exchange(0x00AA00AA00AA00AA, 7);
  exchange(0x0000CCCC0000CCCC, 14);
  exchange(0x00000000F0F0F0F0, 28);
  return cells;
}

/// The cells of the tile that are one step from any of `cells`.
constexpr Tile neighbours(Tile cells) {
  return step_up(cells) | step_down(cells) | step_left(cells) | step_right(cells);
}

/// The cells of `open` that connect to `seeds` without leaving the tile. `open` holds the seeds.
constexpr Tile flood(Tile seeds, Tile open) {
  for (Tile before = 0; seeds != before;) {
    before = seeds;
    seeds |= neighbours(seeds) & open;
  }
  return seeds;
}

}  // namespace wayout
