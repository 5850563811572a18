#include "load/map_edits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/text.hpp"
#include "grid/door_layer.hpp"
#include "grid/nearest_floor.hpp"
#include "load/areas.hpp"
#include "load/building.hpp"
#include "problems/problem.hpp"

namespace wayout::loader {
namespace {

// The cells of `area` that are not walls. It needs at least one.
std::vector<Position> open_cells(const Map& map, const Area& area) {
  std::vector<Position> cells;
  area.for_each([&](Position cell) {
    if (map.at(cell) != Cell::wall) cells.push_back(cell);
  });
  if (!cells.empty()) return cells;
  throw Error(fmt::format("{} is {}; {}", area.request(),
                          area.is_one_cell() ? "on a wall" : "all wall",
                          nearest_floor_advice(map, area.first())));
}

void add_wall(Map& map, const Area& area, Warnings& warnings) {
  std::int64_t fires = 0;
  area.for_each([&](Position cell) {
    fires += map.burns(cell) ? 1 : 0;
    map.set(cell, Cell::wall);
  });
  for (const Person& person : map.people())
    if (map.at(person.start) == Cell::wall)
      throw Error(fmt::format("{} covers the person at {}; move the wall or the person: {}",
                              area.request(), to_text(map, person.start),
                              nearest_floor_advice(map, person.start)));
  if (fires > 0)
    warnings.add(fmt::format("{} puts out {}", area.request(), counted(fires, "burning cell")));
}

void add_doors(Map& map, std::span<const Area> areas) {
  DoorLayer& layer = map.door_layer;
  for (const Area& area : areas) {
    const auto door = static_cast<std::uint32_t>(layer.costs.size());
    layer.costs.push_back(1);
    area.for_each([&](Position cell) {
      map.set(cell, Cell::door);
      layer.parts.push_back({cell, door});
    });
  }
  // A cell belongs to the last door that covers it.
  std::ranges::reverse(layer.parts);
  std::ranges::stable_sort(layer.parts, {}, &DoorLayer::Part::cell);
  const auto repeats = std::ranges::unique(layer.parts, {}, &DoorLayer::Part::cell);
  layer.parts.erase(repeats.begin(), repeats.end());
}

void edit_cells(Map& map, const Settings& edits, Warnings& warnings) {
  if (edits.wall.empty() && edits.door.empty() && edits.exit.empty() && edits.clear.empty()) return;
  const bool left_by_exits = !map.border_is_way_out();
  for (const Area& area : areas_of(map, edits.clear))
    area.for_each([&](Position cell) { map.set(cell, Cell::floor); });
  for (const Area& area : areas_of(map, edits.wall)) add_wall(map, area, warnings);
  if (!edits.door.empty()) add_doors(map, areas_of(map, edits.door));
  for (const Area& area : areas_of(map, edits.exit))
    area.for_each([&](Position cell) { map.set(cell, Cell::exit); });
  repair_door_layer(map);
  if (left_by_exits) keep_border_closed(map);
}

void add_stairs(Map& map, std::span<const Area> areas) {
  for (const Area& area : areas) {
    for (const Position cell : open_cells(map, area)) {
      const std::int32_t above = map.floor_of(cell) + 1;
      if (above == map.floors())
        throw Error(fmt::format(
            "{} is on the top floor; name the stair's lower end, or add a floor with ⟦floor FILE⟧",
            area.request()));
      const Position top = map.on_floor(above, map.within_floor(cell));
      map.stairs.up.push_back(cell);
      if (map.at(top) != Cell::wall) map.stairs.down.push_back(top);
    }
  }
  for (std::vector<Position>* const cells : {&map.stairs.up, &map.stairs.down}) {
    std::ranges::sort(*cells);
    cells->erase(std::ranges::unique(*cells).begin(), cells->end());
  }
}

std::string how_to_mark_a_person(std::string_view format) {
  if (const problems::Problem* const problem = problems::find_problem(format))
    return problem->symbols.person == 0
               ? ""
               : fmt::format(", or mark a cell with '{}'", problem->symbols.person);
  if (format == "text") return ", or mark a cell with '@' or a symbol of ⟦legend person=SYMBOLS⟧";
  return format == "image" ? ", or name their colour with ⟦legend person=#RRGGBB⟧" : "";
}

}  // namespace

void keep_border_closed(Map& map) {
  if (!map.rules.border && map.border_is_way_out()) map.rules.no_border = true;
}

void check_cell_size(double metres) {
  if (!std::isfinite(metres) || metres <= 0)
    throw Error(fmt::format("⟦cell_size⟧ is {}; give a length in metres above 0", metres));
}

void set_cell_size(Map& map, double metres, Warnings& warnings) {
  check_cell_size(metres);
  const bool had_scale = map.georeference.has_value();
  Georeference& scale = had_scale ? *map.georeference : map.georeference.emplace();
  const double units = metres / scale.metres_per_unit;
  if (had_scale && (scale.cell_width != units || scale.cell_height != units))
    warnings.add(fmt::format("⟦cell_size {:g}⟧ replaces the map's own cell size of {:g} m", metres,
                             scale.cell_width * scale.metres_per_unit));
  scale.cell_width = scale.cell_height = units;
}

void set_door_costs(Map& map, std::int32_t floor, const Raster& costs, Warnings& warnings) {
  constexpr std::uint32_t kMost = std::numeric_limits<std::uint32_t>::max();
  const Place place{costs.name};
  list_every_door(map);
  DoorLayer& layer = map.door_layer;
  std::vector<bool> priced(layer.costs.size());
  std::vector<bool> is_here(layer.costs.size());
  for (const auto& [cell, door] : layer.parts) {
    if (map.floor_of(cell) != floor) continue;
    is_here[door] = true;
    const double value = costs.at(map.within_floor(cell).row, cell.col);
    if (std::isnan(value)) continue;
    if (value < 0 || value > kMost || value != std::floor(value))
      throw Error(place, fmt::format("the door at {} costs {:g}; scale the costs to whole numbers "
                                     "from 0 to {}",
                                     to_text(map, cell), value, grouped(kMost)));
    const auto cost = static_cast<std::uint32_t>(value);
    layer.costs[door] = priced[door] ? std::max(layer.costs[door], cost) : cost;
    priced[door] = true;
  }
  if (const auto unpriced = std::count(is_here.begin(), is_here.end(), true) -
                            std::count(priced.begin(), priced.end(), true);
      unpriced > 0)
    warnings.add(fmt::format("{} has no data for {}, whose cost stays as it was", place.file,
                             counted(unpriced, "door")));
}

void require_on_map(const Map& map, std::string_view option, Rectangle area) {
  static_cast<void>(Area(map, option, area));
}

void apply_edits(Map& map, const Settings& edits, Warnings& warnings) {
  map.rules.border |= edits.border;
  map.rules.no_border = edits.no_border || (map.rules.no_border && !edits.border);
  edit_cells(map, edits, warnings);
  if (!edits.stair.empty()) add_stairs(map, areas_of(map, edits.stair));
  for (const Area& area : areas_of(map, edits.fire))
    for (const Position cell : open_cells(map, area)) map.add_fire(cell);
  std::vector<Person> people;
  for (const Area& area : areas_of(map, edits.person))
    for (const Position cell : open_cells(map, area)) people.push_back({cell});
  map.add_people(std::move(people));
  if (edits.density) {
    fill_with_people(map, *edits.density, edits.radius.value_or(0));
  } else {
    warn_of_unfilled_areas(map, warnings);
  }
}

void require_people(const Map& map, const Place& place, std::string_view format) {
  if (!map.people().empty()) return;
  const Position middle{map.floor_rows() / 2, map.cols() / 2};
  throw Error(place, fmt::format("nobody is on this map; add a person with ⟦person ROW,COL⟧, such "
                                 "as ⟦person {}⟧{}",
                                 to_text(map, nearest_floor(map, middle).value_or(middle)),
                                 how_to_mark_a_person(format)));
}

}  // namespace wayout::loader
