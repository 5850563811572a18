#include "doors/door_table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grid/door_layer.hpp"
#include "grid/layers.hpp"

namespace wayout::doors {
namespace {

void check_part(const Map& map, std::size_t index) {
  const DoorLayer& layer = map.door_layer;
  const auto [cell, door] = layer.parts[index];
  if (!map.contains(cell) || !Layers::of(map).doors.test(cell))
    throw Error(fmt::format("the door layer lists {}, which is {}; list door cells only",
                            to_text(cell),
                            map.contains(cell) ? "not a door on the map" : "off the map"));
  if (index > 0 && layer.parts[index - 1].cell >= cell)
    throw Error(
        fmt::format("the door layer lists {} after {}; list each cell once, in reading order",
                    to_text(cell), to_text(layer.parts[index - 1].cell)));
  if (door >= layer.costs.size())
    throw Error(fmt::format("the door layer gives {} to door {}, but has only {}; add its cost",
                            to_text(cell), door,
                            counted(static_cast<std::int64_t>(layer.costs.size()), "cost")));
}

}  // namespace

DoorTable::DoorTable(const Map& map) : map_(map), first_part_(map.door_layer.costs.size(), kNone) {
  const std::vector<DoorLayer::Part>& parts = map.door_layer.parts;
  if (parts.size() >= kNone)
    throw Error(fmt::format("the door layer is past the limit of {} cells; crop the map",
                            grouped(kNone - 1)),
                Error::Kind::limit);
  for (std::size_t index = 0; index < parts.size(); ++index) check_part(map, index);

  DisjointSets patches = joined_parts(parts);
  for (std::uint32_t index = 0; index < parts.size(); ++index) {
    std::uint32_t& first = first_part_[parts[index].door];
    first = std::min(first, index);
    if (patches.find(index) != first)
      throw Error(fmt::format(
          "the door layer gives {} and {} to door {}, but its cells do not join them; make them "
          "two doors",
          to_text(parts[first].cell), to_text(parts[index].cell), parts[index].door));
  }
}

Door DoorTable::at(Position cell) const {
  const DoorLayer& layer = map_.door_layer;
  const auto part = std::ranges::lower_bound(layer.parts, cell, {}, &DoorLayer::Part::cell);
  if (part == layer.parts.end() || part->cell != cell) return {cell};
  return {layer.parts[first_part_[part->door]].cell, layer.costs[part->door]};
}

BitGrid DoorTable::passable_with(const std::vector<Position>& opened) const {
  const Layers& layers = Layers::of(map_);
  BitGrid passable = layers.open;
  if (layers.doors.allocated())
    for (TileIndex index = 0; index < layers.tiling().size(); ++index)
      passable[index] &= ~layers.doors[index];
  for (const Position cell : opened) passable.set(cell);
  const std::vector<DoorLayer::Part>& parts = map_.door_layer.parts;
  for (const auto [cell, door] : parts)
    if (passable.test(parts[first_part_[door]].cell)) passable.set(cell);
  return passable;
}

}  // namespace wayout::doors
