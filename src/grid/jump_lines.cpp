#include "grid/jump_lines.hpp"

#include <algorithm>

namespace wayout {

JumpLines::JumpLines(const BitGrid& open)
    : pitch_{open.tiling().tile_rows() + kPadding, open.tiling().tile_cols() + kPadding} {
  const Tiling& tiling = open.tiling();
  for (const bool upright : {true, false})
    for (const int direction : {-1, 1})
      stops_[index_of(upright, direction)].assign(
          first_byte(upright,
                     std::size_t{kTileSide} * (upright ? tiling.tile_cols() : tiling.tile_rows())),
          0xFF);
  mend(open, {}, {tiling.rows(), tiling.cols()});
}

inline void JumpLines::put(bool upright, int direction, TileIndex across, TileIndex along,
                           Tile lines) {
  std::uint8_t* const bytes = &stops_[index_of(upright, direction)]
                                     [first_byte(upright, std::size_t{kTileSide} * across) + along];
  const std::size_t pitch = pitch_[upright ? 0 : 1];
#pragma GCC unroll 8
  for (int line = 0; line < kTileSide; ++line)
    bytes[line * pitch] = static_cast<std::uint8_t>(lines >> kTileSide * line);
}

void JumpLines::mend(const BitGrid& open, Position first, Position last) {
  const Tiling& tiling = open.tiling();
  const TileIndex stride = tiling.stride();
  const auto tile_of = [](std::int32_t cell, std::int32_t side) {
    return static_cast<TileIndex>(std::clamp(cell, 0, side - 1) / kTileSide);
  };
  const auto past_above = [&](TileIndex at) {
    return open[at] & ~(step_down(open[at]) | cross_down(open[at - stride]));
  };
  const auto past_below = [&](TileIndex at) {
    return open[at] & ~(step_up(open[at]) | cross_up(open[at + stride]));
  };
  const auto past_left = [&](TileIndex at) {
    return open[at] & ~(step_right(open[at]) | cross_right(open[at - 1]));
  };
  const auto past_right = [&](TileIndex at) {
    return open[at] & ~(step_left(open[at]) | cross_left(open[at + 1]));
  };
  for (TileIndex row = tile_of(first.row - 1, tiling.rows());
       row <= tile_of(last.row + 1, tiling.rows()); ++row)
    for (TileIndex col = tile_of(first.col - 1, tiling.cols());
         col <= tile_of(last.col + 1, tiling.cols()); ++col) {
      const TileIndex at = tiling.tile_at(row, col);
      const auto in_columns = [&](const auto& past) {
        return transposed(~open[at] | step_left(past(at)) | step_right(past(at)) |
                          cross_left(past(at + 1)) | cross_right(past(at - 1)));
      };
      const auto in_rows = [&](const auto& past) {
        return ~open[at] | step_up(past(at)) | step_down(past(at)) | cross_up(past(at + stride)) |
               cross_down(past(at - stride));
      };
      const std::array stops{in_columns(past_below), in_columns(past_above), in_rows(past_right),
                             in_rows(past_left)};
      put(true, -1, col, row, stops[0]);
      put(true, 1, col, row, stops[1]);
      put(false, -1, row, col, stops[2]);
      put(false, 1, row, col, stops[3]);
    }
}

}  // namespace wayout
