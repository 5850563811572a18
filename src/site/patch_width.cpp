#include "site/patch_width.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <vector>

#include "grid/patches.hpp"
#include "grid/samples.hpp"

namespace wayout {

double front_width(std::span<const Position> cells, const BitGrid& open, CellSize cell) {
  using Sides = std::array<int, 4>;  // in the order of `cells_beside`
  std::map<Position, Sides> beside;
  for (const Position own : cells)
    for (std::size_t side = 0; const Position next : cells_beside(own)) {
      if (open.has(next) && !std::ranges::binary_search(cells, next)) ++beside[next][side];
      ++side;
    }
  if (beside.empty()) return kNever;

  const auto [first, last] = std::ranges::minmax(cells, {}, &Position::col);
  const std::int32_t rows = cells.back().row - cells.front().row + 1;
  const std::int32_t cols = last.col - first.col + 1;
  std::vector<Position> outside;
  outside.reserve(beside.size());
  for (const auto& [next, sides] : beside) outside.push_back(next);
  double widest = 0;
  for (const std::vector<Position>& front : joined_at_corners(outside)) {
    Sides sum{};
    for (const Position next : front)
      std::ranges::transform(sum, beside[next], sum.begin(), std::plus{});
    const auto [above, below, left, right] = sum;
    widest = std::max({widest, std::min(std::max(above, below), cols) * cell.width,
                       std::min(std::max(left, right), rows) * cell.height});
    if (std::ssize(cells) < std::int64_t{rows} * cols)
      widest =
          std::max(widest, std::hypot((above - below) * cell.width, (left - right) * cell.height));
  }
  return widest;
}

Extent extent_of(std::span<const Position> cells, CellSize cell) {
  constexpr int kDirections = 90;
  const auto across = [&](int direction) {
    const double angle = std::numbers::pi * direction / kDirections;
    // Rounded, so that level and upright are exact, and every machine agrees.
    const double down = std::round(std::sin(angle) * 0x1p30) / 0x1p30;
    const double right = std::round(std::cos(angle) * 0x1p30) / 0x1p30;
    Range range;
    for (const auto [row, col] : cells) {
      const double along =
          (row - cells[0].row) * cell.height * down + (col - cells[0].col) * cell.width * right;
      range = {std::min(range.least, along), std::max(range.greatest, along)};
    }
    return range.greatest - range.least + std::hypot(cell.height * down, cell.width * right);
  };
  int thinnest = 0;
  double thickness = across(0);
  for (int direction = 1; direction < kDirections; ++direction)
    if (const double size = across(direction); size < thickness * (1 - 1e-9)) {
      thinnest = direction;
      thickness = size;
    }
  return {thickness, across(thinnest + kDirections / 2)};
}

double waist_of(std::span<const Position> cells, CellSize cell) {
  struct Cut {
    std::int64_t cells = 0;
    std::int32_t stretch = 0;
    std::int32_t longest = 0;
    Position last{};
  };
  double waist = kNever;
  for (const auto [down, right] : std::array<Position, 4>{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}}) {
    std::map<std::int32_t, Cut> cuts;
    for (const Position at : cells) {
      Cut& cut = cuts[at.row * right - at.col * down];
      cut.stretch = cut.last == Position{at.row - down, at.col - right} ? cut.stretch + 1 : 1;
      cut = {cut.cells + 1, cut.stretch, std::max(cut.longest, cut.stretch), at};
    }
    std::int64_t before = 0;
    for (const auto& [offset, cut] : cuts) {
      if (std::abs(2 * before + cut.cells - std::ssize(cells)) * 2 <= std::ssize(cells))
        waist = std::min(waist, cut.longest * std::hypot(down * cell.height, right * cell.width));
      before += cut.cells;
    }
  }
  return waist;
}

}  // namespace wayout
