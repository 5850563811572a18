#include "load/bridges.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/disjoint_sets.hpp"
#include "gis/drawing.hpp"
#include "gis/samples.hpp"

namespace wayout::loader {

Bridges::Bridges(std::span<const gis::FeatureFile> roads, const Map& map, const gis::Frame& frame,
                 double width) {
  std::vector<const gis::Feature*> ways;
  for (const gis::FeatureFile& file : roads)
    for (const gis::Feature& road : file.features)
      if (road.way.is_bridge && road.shape != gis::Feature::Shape::point) ways.push_back(&road);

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
    for (const std::vector<gis::Point>& part : road.parts)
      for (const gis::Point end : {part.front(), part.back()})
        if (const std::optional<Position> cell = gis::cell_under(end, frame);
            cell && road.shape == gis::Feature::Shape::line &&
            corners[{*road.floor, end.x, end.y}].size() == 1)
          ends_.emplace_back(map.on_floor(floor, *cell), joined.find(way));
  }
  std::ranges::sort(cells_);
  cells_.erase(std::ranges::unique(cells_).begin(), cells_.end());
}

bool Bridges::hold(Position cell) const {
  return std::ranges::binary_search(cells_, cell, {}, &Part::first);
}

Raster Bridges::lifted(const Raster& times, std::int32_t top, bool is_water) const {
  std::map<std::size_t, double> lost;  // NaN is never
  for (const auto& [cell, bridge] : ends_)
    if (cell.row >= top && cell.row < top + times.rows) {
      double& time = lost.try_emplace(bridge, NAN).first->second;
      time = std::fmin(time, times.at(cell.row - top, cell.col));
    }
  if (lost.empty()) return times;
  return gis::transformed(times, [&](std::int32_t row, std::span<double> numbers) {
    std::optional<Position> previous;
    for (const auto& [cell, bridge] : std::ranges::equal_range(
             cells_, top + row, {}, [](const Part& part) { return part.first.row; })) {
      const auto found = lost.find(bridge);
      if (found == lost.end()) continue;
      double& time = numbers[cell.col];
      // Where two bridges overlap, the earlier counts.
      const bool is_below = std::exchange(previous, cell) != cell && (is_water || time <= 0);
      time = is_below ? found->second : std::fmin(time, found->second);
    }
  });
}

}  // namespace wayout::loader
