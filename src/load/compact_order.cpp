#include "load/compact_order.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace wayout::loader {
namespace {

// How far along Hilbert's curve `cell` lies, in a square whose side is a power of two.
std::uint64_t hilbert_index(Position cell, std::uint32_t side) {
  auto y = static_cast<std::uint32_t>(cell.row);
  auto x = static_cast<std::uint32_t>(cell.col);
  std::uint64_t index = 0;
  for (std::uint32_t half = side / 2; half > 0; half /= 2) {
    const bool right = (x & half) != 0;
    const bool low = (y & half) != 0;
    index = 4 * index + (right ? (low ? 2 : 3) : (low ? 1 : 0));
    if (low) continue;
    if (right) x = ~x, y = ~y;
    std::swap(x, y);
  }
  return index;
}

}  // namespace

std::vector<std::size_t> compact_order(std::span<const Position> cells) {
  if (cells.empty()) return {};
  const auto [top, bottom] = std::ranges::minmax(cells, {}, &Position::row);
  const auto [left, right] = std::ranges::minmax(cells, {}, &Position::col);
  const auto side = std::bit_ceil(
      static_cast<std::uint32_t>(std::max(bottom.row - top.row, right.col - left.col) + 1));
  std::vector<std::pair<std::uint64_t, std::size_t>> curve;
  curve.reserve(cells.size());
  for (const Position cell : cells)
    curve.emplace_back(hilbert_index({cell.row - top.row, cell.col - left.col}, side),
                       curve.size());
  std::ranges::sort(curve);
  std::vector<std::size_t> order(curve.size());
  std::ranges::transform(curve, order.begin(), [](const auto& entry) { return entry.second; });
  return order;
}

}  // namespace wayout::loader
