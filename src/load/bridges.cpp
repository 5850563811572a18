#include "load/bridges.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/disjoint_sets.hpp"
#include "gis/drawing.hpp"
#include "gis/samples.hpp"
#include "grid/clearance.hpp"
#include "grid/patches.hpp"

namespace wayout::loader {
namespace {

std::vector<const gis::Feature*> bridges_among(std::span<const gis::FeatureFile> roads) {
  std::vector<const gis::Feature*> ways;
  for (const gis::FeatureFile& file : roads)
    for (const gis::Feature& road : file.features)
      if (road.way.is_bridge && road.shape != gis::Feature::Shape::point) ways.push_back(&road);
  return ways;
}

}  // namespace

Bridges::Bridges(std::span<const gis::FeatureFile> roads, const Map& map, const gis::Frame& frame,
                 double width) {
  const std::vector<const gis::Feature*> ways = bridges_among(roads);
  if (ways.empty()) return;
  const CellSize size(*frame.georeference);
  reach_ = width / 2 / std::min(size.width, size.height) + 1;

  // Ways that share a corner are one bridge, and neither ends there.
  using Corner = std::array<double, 3>;
  std::map<Corner, std::vector<std::uint32_t>> corners;
  DisjointSets joined(ways.size());
  for (std::uint32_t way = 0; way < ways.size(); ++way)
    for (const std::vector<gis::Point>& part : ways[way]->parts)
      for (const auto [x, y] : part) {
        if (std::isnan(x)) continue;
        std::vector<std::uint32_t>& here = corners[{*ways[way]->floor, x, y}];
        if (here.empty() || here.back() != way) here.push_back(way);
        joined.unite(here.front(), way);
      }

  for (std::uint32_t way = 0; way < ways.size(); ++way) {
    const gis::Feature& road = *ways[way];
    const auto floor = static_cast<std::int32_t>(*road.floor);
    gis::Drawing(road, frame)
        .road(width, [&](std::int32_t row, std::int32_t first, std::int32_t last) {
          for (std::int32_t col = first; col <= last; ++col)
            cells_.emplace_back(map.on_floor(floor, {row, col}), joined.find(way));
        });
    const auto add_end = [&](gis::Point end) {
      const std::optional<Position> cell = gis::cell_under(end, frame);
      if (cell && corners[{*road.floor, end.x, end.y}].size() == 1)
        ends_.emplace_back(map.on_floor(floor, *cell), joined.find(way));
    };
    if (road.shape != gis::Feature::Shape::line) continue;
    for (const std::vector<gis::Point>& part : road.parts) {
      add_end(part.front());
      add_end(part.back());
    }
  }
  std::ranges::sort(cells_);
  cells_.erase(std::ranges::unique(cells_).begin(), cells_.end());
}

bool Bridges::hold(Position cell) const {
  return std::ranges::binary_search(cells_, cell, {}, &Part::first);
}

Position Bridges::side_near(Position cell) const {
  for (std::int32_t apart = 1; apart <= 2 * reach_; ++apart)
    for (const auto [down, across] : cells_beside({}))
      if (const Position side{cell.row + apart * down, cell.col + apart * across}; is_side(side))
        return side;
  return cell;
}

Raster Bridges::lifted(const Raster& times, std::int32_t top, bool is_water) {
  const auto is_here = [&](Position cell) {
    return cell.row >= top && cell.row < top + times.rows && cell.col >= 0 && cell.col < times.cols;
  };
  const auto time_at = [&](Position cell) {
    return std::fmin(times.at(cell.row - top, cell.col), HUGE_VAL);
  };
  std::map<std::size_t, double> lost;
  std::multimap<std::size_t, Position> ends;
  for (const auto& [cell, bridge] : ends_)
    if (is_here(cell)) {
      double& time = lost.try_emplace(bridge, HUGE_VAL).first->second;
      time = std::min(time, time_at(cell));
      ends.emplace(bridge, cell);
    }
  if (lost.empty()) return times;

  std::map<Position, double> changed;
  for (const auto& [cell, bridge] : cells_) {
    const auto found = lost.find(bridge);
    if (found == lost.end()) continue;
    const double below = time_at(cell);
    const double own = is_water || below <= 0 ? found->second : std::min(below, found->second);
    double& time = changed.try_emplace(cell, own).first->second;
    time = std::min(time, own);  // Two bridges may overlap.
    if (own <= below) continue;
    raised_.insert(cell);
    const auto [first, last] = ends.equal_range(bridge);
    for (int around = 0; around < 9; ++around) {
      const Position side{cell.row + around / 3 - 1, cell.col + around % 3 - 1};
      const bool is_at_end = std::any_of(first, last, [&](const auto& end) {
        return std::hypot(end.second.row - side.row, end.second.col - side.col) <= reach_;
      });
      if (!is_here(side) || is_at_end || hold(side) || time_at(side) <= 0) continue;
      sides_.insert(side);
      changed[side] = 0;
    }
  }
  auto next = changed.begin();
  return gis::transformed(times, [&](std::int32_t row, std::span<double> numbers) {
    for (; next != changed.end() && next->first.row == top + row; ++next)
      numbers[next->first.col] = next->second < HUGE_VAL ? next->second : NAN;
  });
}

}  // namespace wayout::loader
