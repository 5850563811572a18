#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "gis/working_grid.hpp"
#include "grid/layers.hpp"
#include "grid/masks.hpp"
#include "load/map_edits.hpp"

namespace wayout {
namespace {

// Unallocated if nothing is marked, as `Layers` has it.
BitGrid cells_of(const Marks& marks, const Map& map, const char* name) {
  const Tiling& tiling = Layers::of(map).tiling();
  if (const Mask* const mask = std::get_if<Mask>(&marks)) {
    if (mask->rows != map.rows() || mask->cols != map.cols())
      throw Error(fmt::format("⟦{}⟧ differs in size from the walls; give masks of one size", name));
    BitGrid cells = pack(*mask, tiling);
    return cells.any() ? std::move(cells) : BitGrid();
  }
  const auto& positions = std::get<std::vector<Position>>(marks);
  BitGrid cells = positions.empty() ? BitGrid() : BitGrid(tiling, Use::sparse);
  for (const Position cell : positions) {
    if (!map.contains(cell)) loader::require_on_map(map, name, {cell, cell});
    cells.set(cell);
  }
  return cells;
}

// Replaces each tile of `target` by `change(tile, source's tile)`, if both have tiles.
template <typename Change>
void combine(BitGrid& target, const BitGrid& source, Change change) {
  if (!target.allocated() || !source.allocated()) return;
  Tile* const tiles = target.data();
  std::transform(tiles, tiles + target.tiling().size(), source.data(), tiles, change);
}

constexpr auto kWithout = [](Tile cells, Tile others) { return cells & ~others; };

void add_fires(Map& map, const Marks& fires) {
  if (const auto* const positions = std::get_if<std::vector<Position>>(&fires)) {
    for (const Position cell : *positions) {
      loader::require_on_map(map, "fires", {cell, cell});
      map.add_fire(cell);
    }
    return;
  }
  BitGrid cells = cells_of(fires, map, "fires");
  if (!cells.allocated()) return;
  combine(cells, Layers::of(map).open, std::bit_and{});
  if (!cells.any()) throw Error("⟦fires⟧ marks walls only, which do not burn; mark a floor cell");
  Layers::of(map).fires = std::move(cells);
}

void add_people(Map& map, const MapArrays& arrays) {
  std::vector<Person> people;
  if (const auto* const positions = std::get_if<std::vector<Position>>(&arrays.people)) {
    for (const Position cell : *positions) {
      loader::require_on_map(map, "people", {cell, cell});
      people.push_back({cell, arrays.names.empty() ? "" : arrays.names.at(people.size())});
    }
  } else if (const BitGrid cells = cells_of(arrays.people, map, "people"); cells.allocated()) {
    cells.for_each([&](Position cell) { people.push_back({cell}); });
    std::ranges::sort(people, {}, &Person::start);
  }
  map.add_people(std::move(people));
}

void place(Map& map, const MapArrays& arrays) {
  if (!arrays.transform) {
    if (arrays.crs.empty()) return;
    throw Error("⟦crs⟧ is given, but no coordinates; add ⟦transform⟧, or leave it out");
  }
  const auto [width, skew_x, left, skew_y, minus_height, top] = *arrays.transform;
  if (width <= 0 || minus_height >= 0 || skew_x != 0 || skew_y != 0 ||
      !std::isfinite(width + minus_height + left + top))
    throw Error(
        "⟦transform⟧ is not north up; give (width, 0, left, 0, -height, top), as rasterio does");
  const std::optional<gis::Crs> crs =
      arrays.crs.empty() ? std::nullopt : gis::parse_crs(arrays.crs);
  if (!crs && !arrays.crs.empty())
    throw Error("⟦crs⟧ names no coordinate system; give EPSG:N, such as EPSG:32613, or WKT");
  const Georeference grid{width, -minus_height, 1, Georeference::Point{left, top}};
  map.georeference =
      gis::WorkingGrid(gis::Frame{"the map", map.rows(), map.cols(), grid}, {}, {crs})
          .frame()
          .georeference;
}

}  // namespace

Map build_map(const MapArrays& arrays) {
  Map map(arrays.walls.rows, arrays.walls.cols);
  Layers& layers = Layers::of(map);
  combine(layers.open, pack(arrays.walls, layers.tiling()), kWithout);
  layers.doors = cells_of(arrays.doors, map, "doors");
  layers.exits = cells_of(arrays.exits, map, "exits");
  combine(layers.doors, layers.exits, kWithout);
  combine(layers.open, layers.doors, std::bit_or{});
  combine(layers.open, layers.exits, std::bit_or{});
  add_fires(map, arrays.fires);
  add_people(map, arrays);
  place(map, arrays);
  Warnings ignored;
  if (arrays.cell_size) loader::set_cell_size(map, *arrays.cell_size, ignored);
  return map;
}

}  // namespace wayout
