#include "gis/features.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "gis/systems.hpp"
#include "io/words.hpp"

namespace wayout::gis {

std::optional<Position> cell_under(Point point, const Frame& frame) {
  const Offset offset = offset_of(*frame.georeference, point);
  const auto within = [](double cells, double side) { return cells >= 0 && cells <= side; };
  if (!within(offset.down, frame.rows) || !within(offset.across, frame.cols)) return std::nullopt;
  // A point on the map's last edge is still on it.
  return Position{std::min(static_cast<std::int32_t>(offset.down), frame.rows - 1),
                  std::min(static_cast<std::int32_t>(offset.across), frame.cols - 1)};
}

namespace {

std::vector<Point> points_of(const FeatureFile& file) {
  std::vector<Point> points;
  for (const Feature& feature : file.features)
    for (const std::vector<Point>& part : feature.parts)
      points.insert(points.end(), part.begin(), part.end());
  return points;
}

bool on_globe(Point point) { return std::abs(point.x) <= 360 && std::abs(point.y) <= 180; }

// The system of a file that names none, unless it is the map's. GeoJSON is then in degrees by its
// standard, but is often written in a map's own.
std::optional<Crs> unstated_system(FeatureFile& file, const std::vector<Point>& points,
                                   const Frame& frame, const std::optional<Crs>& stated) {
  const bool could_be_degrees = std::ranges::all_of(points, on_globe);
  const bool is_on_map = std::ranges::any_of(
      points, [&](Point point) { return cell_under(point, frame).has_value(); });
  if (stated && std::isnan(stated->metres_per_unit))
    return could_be_degrees ? stated : std::nullopt;
  if (!could_be_degrees || is_on_map || (!has_system(frame) && on_globe(frame.middle())))
    return stated;
  if (file.is_table && !file.has_chosen_columns && has_system(frame))
    file.warnings.push_back(
        fmt::format("the x and y of {} are taken as WGS 84 longitude and latitude; head them lon "
                    "and lat to say so",
                    file.name));
  return crs_of_epsg(kLongitudeLatitude);
}

}  // namespace

void FeatureFile::throw_at(const Feature& feature, std::string_view cause) const {
  if (is_table) throw Error({name, feature.number}, fmt::format("this point {}", cause));
  if (raster_cols > 0) throw Error({name}, fmt::format("{} {}", label(feature), cause));
  if (feature.number == 0) throw Error(fmt::format("{} {}", name, cause));
  throw Error({name}, fmt::format("feature {} {}", feature.number, cause));
}

std::string FeatureFile::label(const Feature& feature) const {
  if (raster_cols > 0)
    return fmt::format("its cell {},{}", feature.index / raster_cols, feature.index % raster_cols);
  return fmt::format("{} {}{}", is_table ? "line" : "feature", feature.number,
                     feature.name.empty() ? "" : fmt::format(" ({})", io::excerpt(feature.name)));
}

std::string FeatureFile::how_to_choose_count() const {
  constexpr std::size_t kMostListed = 30;
  if (numeric_columns.empty()) return "add a column count";
  std::string list;
  for (std::size_t i = 0; i < std::min(numeric_columns.size(), kMostListed); ++i)
    list += (i > 0 ? ", " : "") + io::excerpt(numeric_columns[i]);
  return fmt::format("give ⟦count_column NAME⟧, with one of the numeric columns: {}{}", list,
                     numeric_columns.size() > kMostListed ? ", …" : "");
}

double FeatureFile::parse_count(std::string_view text) {
  std::string digits(io::stripped(text));
  if (digits.size() > 4 && digits[digits.size() - 4] == ',') std::erase(digits, ',');
  return io::parse_real(digits).value_or(NAN);
}

void transform(FeatureFile& file, const Georeference& from, const Georeference& to) {
  std::vector<Point> points = points_of(file);
  transform(points, from, to, file.name);
  auto next = points.begin();
  for (Feature& feature : file.features)
    for (std::vector<Point>& part : feature.parts)
      for (Point& point : part) point = *next++;
}

void project(FeatureFile& file, const Frame& frame, const std::optional<Crs>& stated) {
  for (const Feature& feature : file.features)
    if (!is_placed(frame.georeference) && !feature.cell)
      file.throw_at(feature,
                    "has map coordinates, but the map has none; use a CSV with the columns "
                    "name,row,col, or a raster with a georeference");
  const std::vector<Point> points = points_of(file);
  if (points.empty() || !is_placed(frame.georeference)) return;
  const std::optional<Crs> crs = file.crs ? file.crs : unstated_system(file, points, frame, stated);
  if (!crs) return;
  const Georeference own = system_of(*crs);
  const Georeference& grid = *frame.georeference;
  if (!has_system(grid)) {
    if (!is_in_degrees(own)) return;
    throw Error({file.name}, fmt::format("these places {} in degrees, but {} names no coordinate "
                                         "system to bring them into; give it with ⟦crs EPSG:N⟧",
                                         file.crs ? "are" : "seem to be", frame.name));
  }
  if (are_same_system(own, grid, points.front(), grid.cell_width / 1000, file.name, file.warnings))
    return;
  transform(file, own, grid);
  if (!is_in_degrees(own) || std::ranges::any_of(points_of(file), [&](Point at) {
        return cell_under(at, frame).has_value();
      }))
    return;
  Point swapped{points.front().y, points.front().x};
  transform({&swapped, 1}, own, grid, file.name);
  if (cell_under(swapped, frame))
    file.throw_at(file.features.front(),
                  "has its latitude where its longitude belongs; swap x and y");
}

std::optional<Position> locate(const FeatureFile& file, const Feature& point, const Frame& frame) {
  if (point.parts.empty() || !is_placed(frame.georeference)) {
    const auto [row, col] = point.cell.value();
    return row >= 0 && row < frame.rows && col >= 0 && col < frame.cols ? point.cell : std::nullopt;
  }
  const std::optional<Position> cell = cell_under(point.parts[0][0], frame);
  if (cell && point.cell && point.cell != cell)
    file.throw_at(point, fmt::format("is at {} by its x and y, but at {} by its row and col; "
                                     "remove one pair of columns",
                                     to_text(*cell), to_text(*point.cell)));
  return cell;
}

void refuse_off_the_map(const FeatureFile& file, const Frame& frame) {
  if (file.may_miss_map) return;
  if (file.features.empty() && !file.unplaced.empty())
    file.throw_at(file.unplaced.front(),
                  fmt::format("has no place{}; give its coordinates",
                              file.unplaced.size() > 1 ? ", like all the others" : ""));
  if (file.features.empty())
    throw Error({file.name}, "this file has no points, lines or polygons; add at least one");
  const Feature& feature = file.features.front();
  const std::string_view rest = file.features.size() > 1 ? ", like all the others" : "";
  if (feature.parts.empty() || !is_placed(frame.georeference))
    file.throw_at(feature,
                  fmt::format("at {} is off the map, whose cells run from 0,0 to {},{}{}; "
                              "correct or remove it",
                              to_text(feature.cell.value()), frame.rows - 1, frame.cols - 1, rest));
  const auto [x, y] = feature.parts[0][0];
  const Point first = *frame.georeference->top_left;
  const Point last = point_at(*frame.georeference, {1.0 * frame.rows, 1.0 * frame.cols});
  file.throw_at(feature,
                fmt::format("at x {:.10g}, y {:.10g} is off the map, which runs from x {:.10g}, y "
                            "{:.10g} to x {:.10g}, y {:.10g}{}; {}",
                            x, y, first.x, first.y, last.x, last.y, rest,
                            cell_under({y, x}, frame) ? "swap x and y"
                            : file.crs                ? "check that both are of one place"
                                       : "correct it, or name its system with ⟦crs⟧"));
}

}  // namespace wayout::gis
