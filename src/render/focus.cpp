#include "render/focus.hpp"

#include <algorithm>

namespace wayout::render {
namespace {

void extend(Rectangle& box, Position cell) {
  box.first = {std::min(box.first.row, cell.row), std::min(box.first.col, cell.col)};
  box.last = {std::max(box.last.row, cell.row), std::max(box.last.col, cell.col)};
}

void extend_to_values(Rectangle& box, const Shading& shading) {
  const Raster& values = shading.values();
  const auto scan = [&](auto samples) {
    auto sample = samples.begin();
    for (std::int32_t row = 0; row < values.rows; ++row)
      for (std::int32_t col = 0; col < values.cols; ++col)
        if (shading.is_telling(*sample++)) extend(box, {row, col});
  };
  std::visit(scan, values.values);
}

}  // namespace

Rectangle focus_of(const Scene& scene) {
  constexpr std::int32_t kSmallSide = 200;
  constexpr std::int32_t kLeastMargin = 15;
  const Map& map = *scene.result.map;
  const Rectangle all = whole(map);
  if (!scene.shading || map.floors() > 1 || std::max(map.rows(), map.cols()) <= kSmallSide ||
      scene.answer.settings.whole_map)
    return all;
  Rectangle box{all.last, all.first};
  extend_to_values(box, *scene.shading);
  for (const Figure& figure : scene.figures) {
    extend(box, figure.start);
    for (const Position cell : figure.outcome.route) extend(box, cell);
  }
  for (const Position cell : scene.deadline_cells) extend(box, cell);
  const std::int32_t height = box.last.row - box.first.row;
  const std::int32_t width = box.last.col - box.first.col;
  if (height < 0 || width < 0) return all;
  const std::int32_t margin = std::max(std::max(height, width) / 12, kLeastMargin);
  const Rectangle wider{{std::max(box.first.row - margin, 0), std::max(box.first.col - margin, 0)},
                        {std::min(box.last.row + margin, all.last.row),
                         std::min(box.last.col + margin, all.last.col)}};
  const auto cells = [](Rectangle area) {
    return (area.last.row - area.first.row + 1.0) * (area.last.col - area.first.col + 1.0);
  };
  return cells(wider) < 0.6 * cells(all) ? wider : all;
}

}  // namespace wayout::render
