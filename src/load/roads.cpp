#include "load/roads.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "gis/drawing.hpp"
#include "gis/samples.hpp"

namespace wayout::loader {
namespace {

template <typename Sample>
class ThinPaths {
 public:
  ThinPaths(const Raster& speeds, std::span<const Sample> values)
      : speeds_(speeds), values_(values) {}

  [[nodiscard]] bool is_open(std::int32_t row, std::int32_t col) const {
    return row >= 0 && row < speeds_.rows && col >= 0 && col < speeds_.cols &&
           values_[std::size_t{1} * row * speeds_.cols + col] > 0;
  }

  // Open, and in no open square of four.
  [[nodiscard]] bool is_thin(std::int32_t row, std::int32_t col) const {
    for (const int down : {-1, 1})
      for (const int across : {-1, 1})
        if (is_open(row + down, col) && is_open(row, col + across) &&
            is_open(row + down, col + across))
          return false;
    return is_open(row, col);
  }

  // Whether three thin cells lie on a diagonal from here, joined by their corners alone or, with
  // `stairs`, by one side cell.
  [[nodiscard]] bool starts_diagonal(std::int32_t row, std::int32_t col, int across,
                                     bool stairs) const {
    for (int step = 0; step < 3; ++step, ++row, col += across) {
      const int sides = int{is_open(row + 1, col)} + int{is_open(row, col + across)};
      if ((step < 2 && sides > (stairs ? 1 : 0)) || !is_thin(row, col)) return false;
    }
    return true;
  }

 private:
  const Raster& speeds_;
  std::span<const Sample> values_;
};

template <typename Sample>
std::optional<Position> first_thin_diagonal(const Raster& speeds, std::span<const Sample> values,
                                            bool stairs) {
  const ThinPaths paths(speeds, values);
  const auto cols = static_cast<std::size_t>(speeds.cols);
  for (std::int32_t row = 0; row + 2 < speeds.rows; ++row) {
    const Sample* const cells = &values[row * cols];
    for (std::int32_t col = 0; col < speeds.cols; ++col) {
      const bool is_roomy =
          cells[col + cols] > 0 && col > 0 && cells[col - 1] > 0 && cells[col + 1] > 0;
      if (is_roomy || !(cells[col] > 0)) continue;
      if (paths.starts_diagonal(row, col, 1, stairs) || paths.starts_diagonal(row, col, -1, stairs))
        return Position{row, col};
    }
  }
  return std::nullopt;
}

// Returns how wide the widest is drawn.
double draw_roads(const Map& map, const gis::FeatureFile& roads, const gis::Frame& frame,
                  double width, std::vector<bool>& is_road) {
  const auto cols = static_cast<std::size_t>(map.cols());
  double widest = 0;
  const auto is_point = [](const auto& road) { return road.shape == gis::Feature::Shape::point; };
  if (!roads.may_miss_map && !roads.features.empty() &&
      std::ranges::all_of(roads.features, is_point))
    throw Error({roads.name}, "this file has only points; give roads as lines or polygons");
  bool is_on_map = false;
  for (const gis::Feature& road : roads.features) {
    if (is_point(road)) continue;
    const std::int32_t top = map.on_floor(static_cast<std::int32_t>(road.floor.value()), {}).row;
    const auto paint = [&](std::int32_t row, std::int32_t first, std::int32_t last) {
      is_on_map |= first <= last;
      std::fill_n(is_road.begin() + static_cast<std::ptrdiff_t>((top + row) * cols + first),
                  last - first + 1, true);
    };
    widest = std::max(widest, gis::Drawing(road, frame).road(width, paint));
  }
  if (!is_on_map) gis::refuse_off_the_map(roads, frame);
  return widest;
}

}  // namespace

std::string keep_walkable(gis::FeatureFile& roads) {
  const auto dropped = static_cast<std::int64_t>(std::erase_if(
      roads.features, [](const gis::Feature& road) { return !road.way.is_walkable; }));
  if (dropped == 0 || (roads.features.empty() && roads.may_miss_map)) return {};
  if (roads.features.empty())
    throw Error({roads.name},
                "by OpenStreetMap's tags, nothing here is a highway that people may walk; "
                "choose the layer of roads, or add foot=yes");
  return fmt::format("By OpenStreetMap's tags, {} of {} {} no highway that people may walk.",
                     counted(dropped, "feature"), file_name(roads.name),
                     dropped == 1 ? "is" : "are");
}

std::string add_roads(Map& map, PerCell& speed, std::span<const gis::FeatureFile> files,
                      const gis::Frame& frame, const Settings& settings, Warnings& warnings) {
  const double width = settings.road_width.value_or(kRoadWidth);
  const double road_speed = settings.road_speed ? *settings.road_speed : std::get<double>(speed);
  const bool alone = settings.roads_only;

  const auto cols = static_cast<std::size_t>(map.cols());
  std::vector<bool> is_road(map.rows() * cols);
  double widest = 0;
  for (const gis::FeatureFile& roads : files)
    widest = std::max(widest, draw_roads(map, roads, frame, width, is_road));

  const double* const same = std::get_if<double>(&speed);
  gis::RasterBuilder builder(map.rows(), map.cols(), {files.front().name});
  std::vector<double> numbers(cols);
  std::int64_t opened = 0;
  for (Position cell; cell.row < map.rows(); ++cell.row) {
    std::ranges::fill(numbers, alone || same == nullptr ? 0 : *same);
    if (!alone && same == nullptr) gis::read_row(std::get<Raster>(speed), cell.row, numbers);
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      if (!is_road[cell.row * cols + cell.col]) continue;
      numbers[cell.col] = road_speed;
      if (map.at(cell) != Cell::wall) continue;
      map.set(cell, Cell::floor);
      ++opened;
    }
    builder.put(cell.row * cols, numbers);
  }
  if (alone || same == nullptr || *same != road_speed) {
    Raster speeds = std::move(builder).finish();
    speeds.georeference = frame.georeference;
    speed = std::move(speeds);
  } else if (opened == 0 && std::ranges::none_of(files, [](const gis::FeatureFile& file) {
               return std::ranges::any_of(file.features,
                                          [](const auto& road) { return road.way.is_bridge; });
             })) {
    warnings.add(
        "⟦roads⟧ has no effect, since all ground is as fast; give ⟦road_speed⟧ or ⟦roads_only⟧");
  }
  if (widest > 1.5 * width)
    warnings.add(
        fmt::format("on these cells, roads are drawn up to {:.3g} m wide, which may join them and "
                    "shorten walks; "
                    "give ⟦resolution {:g}⟧",
                    widest, width / 2));
  return widest == 0
             ? ""
             : fmt::format("Roads are drawn up to {:.3g} m wide, so that diagonal steps fit.",
                           widest);
}

void warn_of_thin_diagonals(const Raster& speeds, bool walks_diagonally, Warnings& warnings) {
  const std::optional<Position> cell =
      std::visit([&](auto values) { return first_thin_diagonal(speeds, values, walks_diagonally); },
                 speeds.values);
  if (!cell) return;
  warnings.add(
      fmt::format("{} has diagonal paths one cell wide, as at {}, which the rule against cutting "
                  "corners breaks "
                  "or lengthens; if they are roads, give their lines to ⟦roads⟧",
                  speeds.name, to_text(*cell)));
}

}  // namespace wayout::loader
