#include "load/road_warnings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "gis/drawing.hpp"

namespace wayout::loader {
namespace {

void for_each_line(std::span<const gis::FeatureFile> roads, const auto& visit) {
  for (const gis::FeatureFile& file : roads)
    for (const gis::Feature& road : file.features)
      if (road.shape == gis::Feature::Shape::line) visit(road);
}

void for_each_cell(const gis::Feature& line, const Map& map, const gis::Frame& frame,
                   const auto& visit) {
  gis::Drawing(line, frame).touched([&](std::int32_t row, std::int32_t first, std::int32_t last) {
    for (std::int32_t col = first; col <= last; ++col)
      visit(map.on_floor(static_cast<std::int32_t>(*line.floor), {row, col}));
  });
}

// "3,4 (x 500045, y 5000065) and 2 more places"
std::string places_text(const std::set<Position>& cells, const Map& map, const gis::Frame& frame) {
  constexpr std::int64_t kMostListed = 3;
  std::string text;
  for (std::int64_t listed = 0; const Position cell : cells) {
    if (listed++ == kMostListed)
      return text + " and " + counted(std::ssize(cells) - kMostListed, "more place");
    const auto [x, y] = gis::centre_of(*frame.georeference, map.within_floor(cell));
    text += fmt::format("{}{} (x {:.8g}, y {:.8g})", text.empty() ? "" : ", ", to_text(map, cell),
                        x, y);
  }
  return text;
}

struct Segment {
  gis::Point from;
  gis::Point to;
  const gis::Feature* road;

  [[nodiscard]] double side_of(gis::Point point) const {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
  }

  // Lines that share a corner join, as a ramp joins its bridge.
  [[nodiscard]] std::optional<gis::Point> crossing(const Segment& other) const {
    const double before = other.side_of(from);
    const double after = other.side_of(to);
    const auto is_corner = [&](gis::Point at) {
      return (at.x == other.from.x && at.y == other.from.y) ||
             (at.x == other.to.x && at.y == other.to.y);
    };
    if (before * after > 0 || before == after || side_of(other.from) * side_of(other.to) > 0 ||
        is_corner(from) || is_corner(to))
      return std::nullopt;
    const double share = before / (before - after);
    return gis::Point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  }
};

// `visit` gets each segment with each of its cells.
void for_each_segment(const gis::Feature& line, const Map& map, const gis::Frame& frame,
                      const auto& visit) {
  gis::Feature piece{.shape = line.shape, .floor = line.floor};
  for (const std::vector<gis::Point>& part : line.parts)
    for (std::size_t i = 1; i < part.size(); ++i) {
      piece.parts = {{part[i - 1], part[i]}};
      for_each_cell(piece, map, frame,
                    [&](Position cell) { visit(Segment{part[i - 1], part[i], &line}, cell); });
    }
}

}  // namespace

void warn_of_crossings(std::span<const gis::FeatureFile> roads, const Map& map,
                       const gis::Frame& frame, Warnings& warnings) {
  std::multimap<Position, Segment> off_ground;
  for_each_line(roads, [&](const gis::Feature& line) {
    if (line.way.level != 0)
      for_each_segment(line, map, frame, [&](const Segment& segment, Position cell) {
        off_ground.emplace(cell, segment);
      });
  });
  if (off_ground.empty()) return;
  std::set<Position> places;
  for_each_line(roads, [&](const gis::Feature& line) {
    for_each_segment(line, map, frame, [&](const Segment& segment, Position cell) {
      for (auto [other, end] = off_ground.equal_range(cell); other != end; ++other)
        if (other->second.road->way.level > line.way.level ||
            (line.way.level == 0 && other->second.road->way.level < 0))
          if (const std::optional<gis::Point> point = segment.crossing(other->second))
            places.insert(
                map.on_floor(map.floor_of(cell),
                             gis::cell_under(*point, frame).value_or(map.within_floor(cell))));
    });
  });
  if (!places.empty())
    warnings.add(fmt::format(
        "roads cross at different levels at {}, and the grid joins them there, which may "
        "shorten walks; to be sure, run again without one of the two",
        places_text(places, map, frame)));
}

void warn_of_cuts(std::span<const gis::FeatureFile> roads, const Map& map, const gis::Frame& frame,
                  std::string_view what, const std::function<bool(Position)>& is_cut,
                  Warnings& warnings) {
  std::set<Position> places;
  for_each_line(roads, [&](const gis::Feature& line) {
    bool is_told = line.way.is_bridge;
    for_each_cell(line, map, frame, [&](Position cell) {
      if (is_told || !is_cut(cell)) return;
      places.insert(cell);
      is_told = true;
    });
  });
  if (!places.empty())
    warnings.add(
        fmt::format("{} cuts a road that is not tagged as a bridge, at {}; if it is one, give it a "
                    "column bridge with the value yes",
                    what, places_text(places, map, frame)));
}

}  // namespace wayout::loader
