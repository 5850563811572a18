#pragma once

// What options may change about a map once it is read.

#include <string_view>

#include "options/settings.hpp"
#include "options/warnings.hpp"
#include "wayout/error.hpp"
#include "wayout/map.hpp"

namespace wayout::loader {

/// Throws an `Error` that names `option` and the nearest floor, unless all of `area` is on `map`.
void require_on_map(const Map& map, std::string_view option, Rectangle area);

/// For a map that was to be left by exits. The loss of the last must not open a way out.
void keep_border_closed(Map& map);

/// Throws `Error` unless `metres` is finite and above 0.
void check_cell_size(double metres);
void set_cell_size(Map& map, double metres, Warnings& warnings);

/// Clears cells, then adds the walls, doors, exits, stairs, fires and people, in this order. Each
/// rectangle of doors becomes one door. Throws `Error` for a place off the map, and for a person or
/// a fire on a wall.
void apply_edits(Map& map, const Settings& edits, Warnings& warnings);

/// A door costs the greatest value on its cells. `costs` is of a floor's size.
void set_door_costs(Map& map, std::int32_t floor, const Raster& costs, Warnings& warnings);

/// Throws an `Error` at `place` if nobody is on `map`. It shows how to add a person to a map of
/// that `MapFile::format`.
void require_people(const Map& map, const Place& place, std::string_view format);

}  // namespace wayout::loader
