#include "load/floor_files.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "wayout/error.hpp"

namespace wayout::loader {
namespace {

// Floors share a legend, and most lack some of its colours. Only one that all lack is a mistake.
void drop_colours_of_other_floors(MapFile& building) {
  std::map<std::string, std::size_t> lacking;
  for (const auto& [entry, warning] : building.absent_colours) ++lacking[entry];
  for (const auto& [entry, warning] : std::exchange(building.absent_colours, {}))
    if (std::exchange(lacking[entry], 0) < building.maps.size()) building.warnings[warning].clear();
  std::erase(building.warnings, "");
}

Place place_of(const Input& floor) {
  const MapText* const rows = std::get_if<MapText>(&floor.value);
  if (rows == nullptr) return {*floor.path()};
  return rows->lines.empty() ? Place{} : rows->lines.front();
}

void require_match(const Map& floor, const Map& ground, const Place& place) {
  if (floor.rows() != ground.rows() || floor.cols() != ground.cols())
    throw Error(place, fmt::format("this floor has {}×{} cells, but floor 0 has {}×{}; draw all "
                                   "floors at one size, so that their stairs line up",
                                   floor.rows(), floor.cols(), ground.rows(), ground.cols()));
  if (floor.georeference && ground.georeference &&
      floor.georeference->cell_width != ground.georeference->cell_width)
    throw Error(
        place,
        fmt::format(
            "this floor has cells of {:g} m, but floor 0 of {:g} m; draw all floors at one scale",
            floor.georeference->cell_width, ground.georeference->cell_width));
}

}  // namespace

MapFile read_rows(const MapText& rows, ReadOptions how) {
  how.encoding.clear();
  try {
    return parse_maps(rows.text, how);
  } catch (const Error& error) {
    if (rows.lines.empty() || error.place().file.empty()) throw;
    const auto [file, line, column] = error.place();
    Place place = rows.lines[std::clamp<std::size_t>(line, 1, rows.lines.size()) - 1];
    place.column += std::max<std::uint64_t>(column, 1) - 1;
    throw Error(place, error.cause(), error.kind());
  }
}

void add_floors(MapFile& ground, const Inputs& floors, const ReadOptions& how) {
  if (ground.maps.size() != 1 || ground.maps.front().floors() > 1)
    throw Error("⟦floor⟧ goes on top of one map of one floor; give the lowest floor as the map");
  for (const Input& floor : floors) {
    MapFile file = floor.path() != nullptr ? load_maps(*floor.path(), how)
                                           : read_rows(std::get<MapText>(floor.value), how);
    if (file.maps.size() > 1)
      throw Error(place_of(floor),
                  fmt::format("the file holds {}; give each ⟦floor⟧ a file of its own",
                              counted(std::ssize(file.maps), "map")));
    require_match(file.maps.front(), ground.maps.front(), place_of(floor));
    ground.maps.push_back(std::move(file.maps.front()));
    for (const auto& [entry, warning] : file.absent_colours)
      ground.absent_colours.emplace_back(entry, ground.warnings.size() + warning);
    ground.warnings.insert(ground.warnings.end(), file.warnings.begin(), file.warnings.end());
    for (std::string& sentence : file.assumed)
      if (std::ranges::count(ground.assumed, sentence) == 0)
        ground.assumed.push_back(std::move(sentence));
    ground.linked_files.insert(ground.linked_files.end(), file.linked_files.begin(),
                               file.linked_files.end());
  }
  drop_colours_of_other_floors(ground);
  Map building = Map::of_floors(ground.maps);
  ground.maps.clear();
  ground.maps.push_back(std::move(building));
}

}  // namespace wayout::loader
