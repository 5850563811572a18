#pragma once

// Reads a map's file or rows, and those of the floors above it.

#include "options/settings.hpp"
#include "wayout/read.hpp"

namespace wayout::loader {

/// A fault is placed in the study file that holds the rows.
[[nodiscard]] MapFile read_rows(const MapText& rows, ReadOptions how);

/// Puts each of `floors` on top of the map of `ground`, and adds their warnings and linked files.
/// Throws `Error` if a file holds several maps, or one of another size or scale.
void add_floors(MapFile& ground, const Inputs& floors, const ReadOptions& how);

}  // namespace wayout::loader
