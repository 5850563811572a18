#pragma once

// A patch is a 4-connected set of cells of one kind: a door, or a person drawn in a picture.

#include <vector>

#include "base/disjoint_sets.hpp"
#include "wayout/map.hpp"

namespace wayout {

/// Joins the parts that touch and belong to one door.
[[nodiscard]] DisjointSets joined_parts(const std::vector<DoorLayer::Part>& parts);

/// Splits each door of `layer` into its patches, and numbers them by their first cells.
/// Each keeps the cost of the door that it came from.
void split_into_patches(DoorLayer& layer);

/// The cell nearest to the centre of each door of `layer`; the first, if several are as near.
[[nodiscard]] std::vector<Position> patch_centres(const DoorLayer& layer);

/// Brings the door layer in step with the cells, after some doors became something else.
/// A door that was cut in two becomes two doors.
void repair_door_layer(Map& map);

/// Gives each door cell an entry in the door layer, so that any door can be given a cost.
void list_every_door(Map& map);

}  // namespace wayout
