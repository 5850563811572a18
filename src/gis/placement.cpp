#include "gis/placement.hpp"

#include <cmath>

#include "wayout/world.hpp"

namespace wayout::gis {

Georeference placed(const std::optional<Georeference>& grid, std::int32_t rows) {
  Georeference result = grid.value_or(Georeference{});
  if (!result.top_left) result.top_left = {0, rows * result.cell_height};
  return result;
}

Point point_at(const Georeference& grid, Offset offset) {
  const double right = offset.across * grid.cell_width;
  const double down = offset.down * grid.cell_height;
  const double cos = std::cos(grid.rotation);
  const double sin = std::sin(grid.rotation);
  return {grid.top_left->x + right * cos + down * sin, grid.top_left->y + right * sin - down * cos};
}

Offset offset_of(const Georeference& grid, Point point) {
  const double east = point.x - grid.top_left->x;
  const double north = point.y - grid.top_left->y;
  const double cos = std::cos(grid.rotation);
  const double sin = std::sin(grid.rotation);
  return {(east * sin - north * cos) / grid.cell_height,
          (east * cos + north * sin) / grid.cell_width};
}

Point centre_of(const Georeference& grid, Position cell) {
  return point_at(grid, {cell.row + 0.5, cell.col + 0.5});
}

}  // namespace wayout::gis

wayout::Georeference::Point wayout::to_world(const Map& map, Spot place) {
  return gis::point_at(gis::placed(map.georeference, map.floor_rows()), {place.down, place.across});
}

wayout::Spot wayout::to_spot(const Map& map, Georeference::Point point) {
  const auto [down, across] =
      gis::offset_of(gis::placed(map.georeference, map.floor_rows()), point);
  return {down, across};
}
