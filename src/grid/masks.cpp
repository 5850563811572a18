#include "grid/masks.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <utility>
#include <vector>

#include "grid/layers.hpp"

namespace wayout {
namespace {

/// One row or column of a mask.
struct Line {
  const std::uint8_t* bytes;
  std::ptrdiff_t length;
  std::ptrdiff_t step;
};

#ifdef __SSE2__
constexpr std::ptrdiff_t kRun = 16;

// A byte for each of 16 adjacent cells. Narrowing saturates, so only 0 becomes 0.
template <int kWidth>
__m128i narrowed(const std::uint8_t* bytes) {
  if constexpr (kWidth == 1) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
  } else {
    return _mm_packs_epi16(narrowed<kWidth / 2>(bytes),
                           narrowed<kWidth / 2>(bytes + kRun * kWidth / 2));
  }
}

template <int kWidth>
Tile marked_in_run(const std::uint8_t* bytes) {
  return 0xFFFF ^ _mm_movemask_epi8(_mm_cmpeq_epi8(narrowed<kWidth>(bytes), _mm_setzero_si128()));
}
#endif

// Puts the marks of `line` into row `row` of `tiles`, which has one to spare.
template <int kWidth>
void add_line(Line line, int row, Tile* tiles) {
#ifdef __SSE2__
  if (line.step == kWidth && line.length >= kRun) {
    std::uint8_t* const rows = reinterpret_cast<std::uint8_t*>(tiles) + row;
    const auto put = [rows](std::ptrdiff_t first, Tile marks) {
      rows[first] = static_cast<std::uint8_t>(marks);
      rows[first + sizeof(Tile)] = static_cast<std::uint8_t>(marks >> kTileSide);
    };
    const std::ptrdiff_t last = line.length - kRun;  // Its run overlaps the one before.
    std::ptrdiff_t first = 0;
    for (; first < last; first += kRun)
      put(first, marked_in_run<kWidth>(line.bytes + first * kWidth));
    put(first, marked_in_run<kWidth>(line.bytes + last * kWidth) >> (first - last));
    return;
  }
#endif
  for (std::ptrdiff_t i = 0; i < line.length; ++i) {
    std::uint64_t cell = 0;
    std::memcpy(&cell, line.bytes + i * line.step, kWidth);
    tiles[i / kTileSide] |= cell != 0 ? cell_bit(row, static_cast<std::int32_t>(i)) : 0;
  }
}

}  // namespace

// Reads the mask in the order of its memory, in bands of eight rows or eight columns.
BitGrid pack(const Mask& mask, const Tiling& tiling) {
  constexpr std::array kByWidth{add_line<1>, add_line<2>, add_line<4>, add_line<8>};
  const auto add = kByWidth.at(std::countr_zero(mask.cell_bytes));
  const bool by_rows = std::abs(mask.col_stride) <= std::abs(mask.row_stride);
  const auto [lines, length, line_step, step] =
      by_rows ? std::tuple(tiling.rows(), tiling.cols(), mask.row_stride, mask.col_stride)
              : std::tuple(tiling.cols(), tiling.rows(), mask.col_stride, mask.row_stride);
  BitGrid cells(tiling);
  std::vector<Tile> band(by_rows ? 0 : tiling.tile_rows() + 1);
  for (std::int32_t first = 0; first < lines; first += kTileSide) {
    const auto across = static_cast<TileIndex>(first / kTileSide);
    Tile* const tiles = by_rows ? &cells[tiling.tile_at(across, 0)] : band.data();
    for (std::int32_t line = first; line < std::min(first + kTileSide, lines); ++line)
      add({mask.bytes + line * line_step, length, step}, line - first, tiles);
    for (TileIndex along = 0; along + 1 < band.size(); ++along)
      cells[tiling.tile_at(along, across)] = transposed(std::exchange(band[along], 0));
  }
  return cells;
}

void write_mask(const Map& map, MapLayer layer, std::span<std::uint8_t> bytes) {
  const Layers& layers = Layers::of(map);
  const std::array grids{&layers.open, &layers.doors, &layers.exits, &layers.fires};
  const BitGrid& cells = *grids.at(static_cast<std::size_t>(layer));
  std::ranges::fill(bytes, 0);
  const auto cols = static_cast<std::size_t>(cells.tiling().cols());
  cells.for_each([&](Position cell) { bytes[cell.row * cols + cell.col] = 1; });
}

}  // namespace wayout
