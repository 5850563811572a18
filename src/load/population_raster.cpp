#include "load/population_raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "gis/resample.hpp"
#include "gis/samples.hpp"
#include "gis/systems.hpp"
#include "gis/units.hpp"
#include "grid/samples.hpp"
#include "io/words.hpp"

namespace wayout::loader {
namespace {

/// The cells of a raster that may lie on the map.
struct Overlap {
  Range rows{};
  Range cols{};
  bool are_larger = false;  // than the map's

  Overlap(const gis::Frame& raster, const gis::Frame& map, bool reproject) {
    constexpr int kSteps = 16;  // A straight edge bends in another system.
    std::vector<gis::Offset> places{{0, 0}, {1, 0}, {0, 1}};
    for (int down = 0; down <= kSteps; ++down)
      for (int across = 0; across <= kSteps; ++across)
        places.push_back({1.0 * map.rows * down / kSteps, 1.0 * map.cols * across / kSteps});
    places = gis::offsets_on(raster, map, reproject, places);
    for (const auto [down, across] : places) {
      rows = {std::fmin(rows.least, down - 2), std::fmax(rows.greatest, down + 1)};
      cols = {std::fmin(cols.least, across - 2), std::fmax(cols.greatest, across + 1)};
    }
    for (const gis::Offset step : {places[1], places[2]})
      are_larger |= std::hypot(step.down - places[0].down, step.across - places[0].across) < 0.99;
  }

  [[nodiscard]] bool holds(Position cell) const {
    return cell.row >= rows.least && cell.row <= rows.greatest && cell.col >= cols.least &&
           cell.col <= cols.greatest;
  }
};

// A small cell is as good as its centre.
void place(gis::Feature& feature, const gis::Affine& cells, Position cell, bool as_area) {
  const auto point = [&](double down, double across) {
    return cells.point_at({cell.row + down, cell.col + across});
  };
  if (as_area) feature.shape = gis::Feature::Shape::area;
  feature.parts.push_back(as_area ? std::vector{point(0, 0), point(0, 1), point(1, 1), point(1, 0)}
                                  : std::vector{point(0.5, 0.5)});
}

void add_cells(const Raster& counts, const gis::Frame& own, const std::optional<Overlap>& overlap,
               gis::FeatureFile& file) {
  std::vector<double> numbers(counts.cols);
  for (Position cell; cell.row < counts.rows; ++cell.row) {
    gis::read_row(counts, cell.row, numbers);
    for (cell.col = 0; cell.col < counts.cols; ++cell.col) {
      const double count = numbers[cell.col];
      if (count == 0 || std::isnan(count)) continue;
      gis::Feature feature{.count = count,
                           .index = std::int64_t{cell.row} * counts.cols + cell.col};
      if (count < 0 || count > 1e12)
        file.throw_at(feature,
                      fmt::format("holds {:g} people; if that stands for no data, make it the "
                                  "raster's nodata value",
                                  count));
      if (!overlap) {
        file.features.emplace_back(std::move(feature)).cell = cell;
      } else if (overlap->holds(cell)) {
        place(file.features.emplace_back(std::move(feature)), own.affine(), cell,
              overlap->are_larger);
      } else if (file.unplaced.empty()) {
        file.unplaced.push_back(std::move(feature));
      } else {
        file.unplaced[0].count += count;
      }
    }
  }
}

}  // namespace

gis::FeatureFile people_of_raster(const gis::RasterSource& source, const gis::Frame& frame,
                                  const std::optional<gis::Crs>& stated) {
  gis::Frame own = source.frame();
  if (const std::string unit = source.unit(); gis::is_no_head_count(unit))
    throw Error({own.name},
                fmt::format("its unit is {}; convert it to the number of people in each cell",
                            io::excerpt(unit)));
  gis::FeatureFile file{
      .name = own.name, .rows = std::int64_t{own.rows} * own.cols, .raster_cols = own.cols};
  std::optional<Overlap> overlap;
  bool reproject = false;
  if (gis::is_placed(own.georeference) && gis::is_placed(frame.georeference)) {
    if (stated && !gis::has_system(own))
      gis::copy_system(gis::system_of(*stated), *own.georeference);
    reproject = gis::has_system(own) && gis::has_system(frame) &&
                !gis::are_stated_alike(*own.georeference, *frame.georeference);
    overlap.emplace(own, frame, reproject);
  } else if (own.rows != frame.rows || own.cols != frame.cols) {
    throw Error({own.name},
                fmt::format("this raster has {}×{} cells, but the map has {}×{}; give both the "
                            "same cells, or give both coordinates",
                            own.rows, own.cols, frame.rows, frame.cols));
  }

  add_cells(source.load(), own, overlap, file);
  if (file.features.empty() && !file.unplaced.empty()) gis::throw_no_shared_area(own, frame);
  if (file.features.empty())
    throw Error({own.name}, "this raster is all 0 or nodata; give one with people in it");
  if (reproject) gis::transform(file, *own.georeference, *frame.georeference);
  return file;
}

}  // namespace wayout::loader
