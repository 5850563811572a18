#include "load/areas.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "grid/nearest_floor.hpp"
#include "options/values.hpp"
#include "wayout/error.hpp"

namespace wayout::loader {

Area::Area(const Map& map, std::string_view option, const Value& value, std::int32_t floor)
    : map_(&map), option_(option) {
  if (const Raster* const mask = std::get_if<Raster>(&value)) {
    take_mask(*mask);
  } else {
    take_rectangle(floor, std::get<Rectangle>(value));
  }
}

void Area::take_rectangle(std::int32_t floor, Rectangle corners) {
  floor_ = floor;
  given_ = corners;
  if (floor < 0 || floor >= map_->floors())
    throw Error(fmt::format(
        "{} is on no floor of this map, which has {}, counted from 0; add one with ⟦floor FILE⟧",
        request(), counted(map_->floors(), "floor")));
  const std::int32_t rows = map_->floor_rows();
  const auto fits = [&](Position cell) { return map_->contains(cell) && cell.row < rows; };
  for (const Position corner : {corners.first, corners.last}) {
    if (fits(corner)) continue;
    const Position near = map_->on_floor(floor, {std::clamp(corner.row, 0, rows - 1), corner.col});
    throw Error(fmt::format("{} {} off the map, whose cells run from 0,0 to {},{}{}; {}", request(),
                            corners.first == corners.last ? "is" : "reaches", rows - 1,
                            map_->cols() - 1,
                            fits({corner.col, corner.row}) ? " (the row comes first)" : "",
                            nearest_floor_advice(*map_, map_->floors() > 1 ? near : corner)));
  }
  const auto [top, bottom] = std::minmax(corners.first.row, corners.last.row);
  const auto [left, right] = std::minmax(corners.first.col, corners.last.col);
  box_ = {map_->on_floor(floor, {top, left}), map_->on_floor(floor, {bottom, right})};
}

// It covers floor 0, or every floor with no rows between them.
void Area::take_mask(const Raster& mask) {
  marked_.emplace();
  const std::int32_t rows = map_->floor_rows();
  const auto count = std::visit([](auto samples) { return std::ssize(samples); }, mask.values);
  if (mask.cols != map_->cols() || (mask.rows != rows && mask.rows != rows * map_->floors()) ||
      count != std::int64_t{mask.rows} * mask.cols)
    throw Error(fmt::format(
        "the mask of {} has {}×{} cells, but the map has {}{}×{}; give one of the map's shape",
        request(), mask.rows, mask.cols,
        map_->floors() > 1 ? fmt::format("{} floors of ", map_->floors()) : "", rows,
        map_->cols()));
  for (std::int32_t row = 0; row < mask.rows; ++row)
    for (std::int32_t col = 0; col < mask.cols; ++col)
      if (const double value = mask.at(row, col); value != 0 && !std::isnan(value))
        marked_->push_back(map_->on_floor(row / rows, {row % rows, col}));
  if (!marked_->empty()) box_ = {marked_->front(), marked_->back()};
}

std::string Area::request() const {
  if (marked_) return mention(option_);
  std::string text = map_->floors() > 1 || floor_ != 0 ? fmt::format("{}/", floor_) : "";
  text += to_text(given_.first);
  return mention(option_, given_.first == given_.last ? text : text + ":" + to_text(given_.last));
}

void Area::for_each(const std::function<void(Position)>& visit) const {
  if (marked_) {
    std::ranges::for_each(*marked_, visit);
    return;
  }
  for (std::int32_t row = box_.first.row; row <= box_.last.row; ++row)
    for (std::int32_t col = box_.first.col; col <= box_.last.col; ++col) visit({row, col});
}

std::vector<Area> areas_of(const Map& map, const Inputs& places) {
  std::vector<Area> areas;
  for (const auto& [option, value, floor] : places)
    if (Area area(map, option->name, value, floor.value_or(0)); !area.is_empty())
      areas.push_back(std::move(area));
  return areas;
}

std::string nearest_floor_advice(const Map& map, Position target) {
  const std::optional<Position> floor = nearest_floor(map, target);
  if (!floor) return "the map has no floor at all, so check its legend with ⟦command info⟧";
  return fmt::format("the nearest floor cell is {}", to_text(map, *floor));
}

}  // namespace wayout::loader
