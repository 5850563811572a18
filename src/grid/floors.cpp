#include "grid/floors.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "grid/layers.hpp"

namespace wayout {
namespace {

// Copies `floor` into `building` from `first_row` on. That need not be the top row of a tile.
void copy_cells(const BitGrid& floor, BitGrid& building, const Tiling& tiling,
                std::int32_t first_row) {
  if (!floor.allocated()) return;
  if (!building.allocated()) building = BitGrid(tiling);
  const int shift = first_row % kTileSide * kTileSide;
  floor.for_each_patch([&](Patch patch) {
    const Position corner = floor.tiling().position(patch.tile, 1);
    const TileIndex tile = tiling.tile_of({first_row + corner.row, corner.col});
    building[tile] |= patch.cells << shift;
    if (shift > 0)
      building[tile + tiling.stride()] |= patch.cells >> (kTileSide * kTileSide - shift);
  });
}

void add_floor(Map& building, std::int32_t number, const Map& floor) {
  const auto moved = [&](Position cell) { return building.on_floor(number, cell); };
  Layers& layers = Layers::of(building);
  const Tiling tiling = layers.tiling();
  for (const auto layer : {&Layers::open, &Layers::doors, &Layers::exits, &Layers::fires})
    copy_cells(Layers::of(floor).*layer, layers.*layer, tiling, moved({}).row);
  std::ranges::transform(floor.stairs.up, std::back_inserter(building.stairs.up), moved);
  std::ranges::transform(floor.stairs.down, std::back_inserter(building.stairs.down), moved);
  std::ranges::transform(floor.crowd_area, std::back_inserter(building.crowd_area), moved);

  DoorLayer& doors = building.door_layer;
  const auto doors_below = static_cast<std::uint32_t>(doors.costs.size());
  for (const auto& [cell, door] : floor.door_layer.parts)
    doors.parts.push_back({moved(cell), doors_below + door});
  std::ranges::copy(floor.door_layer.costs, std::back_inserter(doors.costs));

  ExitNames& exits = building.exit_names;
  for (const auto& [cell, name] : floor.exit_names.parts)
    exits.parts.push_back({moved(cell), static_cast<std::uint32_t>(exits.names.size()) + name});
  if (!floor.exit_names.capacities.empty()) exits.capacities.resize(exits.names.size());
  std::ranges::copy(floor.exit_names.capacities, std::back_inserter(exits.capacities));
  std::ranges::copy(floor.exit_names.names, std::back_inserter(exits.names));

  for (const auto& [cell, given] : floor.moved_exits)
    building.moved_exits.push_back({moved(cell), {given.down + moved({}).row, given.across}});

  std::vector<Person> people = floor.people();
  for (Person& person : people) {
    person.start = moved(person.start);
    if (person.given) person.given->down += moved({}).row;
    person.index += std::ssize(building.people());
  }
  building.add_people(std::move(people));
}

}  // namespace

Map Map::of_floors(std::span<const Map> floors) {
  if (floors.empty()) throw Error("a building needs at least one floor");
  const Map& ground = floors.front();
  for (const Map& floor : floors) {
    if (floor.floors() > 1)
      throw Error("this map has several floors already; give each floor by itself");
    if (floor.rows() != ground.rows() || floor.cols() != ground.cols())
      throw Error(
          fmt::format("floor {} has {}×{} cells, but floor 0 has {}×{}; draw all floors at one "
                      "size, so that their stairs line up",
                      &floor - &ground, floor.rows(), floor.cols(), ground.rows(), ground.cols()));
  }
  Map building(std::ssize(floors) * (ground.rows() + 1) - 1, ground.cols());
  building.floors_ = static_cast<std::int32_t>(floors.size());
  building.layers_->open = BitGrid(Tiling(building.rows(), building.cols()));
  building.rules = ground.rules;
  building.georeference = ground.georeference;
  for (std::int32_t number = 0; number < building.floors_; ++number)
    add_floor(building, number, floors[number]);
  return building;
}

std::vector<StairLink> stair_links(const Map& map) {
  const std::int32_t pitch = map.floor_rows() + 1;
  const auto is_open = [&](Position cell) {
    return map.contains(cell) && map.at(cell) != Cell::wall;
  };
  std::vector<StairLink> links;
  const auto link = [&](Position lower) {
    const Position upper{lower.row + pitch, lower.col};
    if (is_open(lower) && is_open(upper)) links.push_back({lower, upper});
  };
  for (const Position cell : map.stairs.up) link(cell);
  for (const Position cell : map.stairs.down) link({cell.row - pitch, cell.col});
  std::ranges::sort(links);
  links.erase(std::ranges::unique(links).begin(), links.end());
  return links;
}

}  // namespace wayout
