#pragma once

#include "field/terrain.hpp"

namespace wayout::planner {

/// The cell whose step gives `cell` its value in a `field` of `FieldSearch`, or `cell` itself if no
/// step leads higher.
[[nodiscard]] inline Position best_step(const field::Terrain& terrain, const double* field,
                                        Position cell) {
  Position best = cell;
  double latest = -kNever;
  terrain.for_each_move(cell, [&](int move, Position next) {
    if (!(field[terrain.index(next)] > field[terrain.index(cell)])) return;
    if (const double deadline = terrain.step_deadline(field, cell, move); deadline > latest) {
      latest = deadline;
      best = next;
    }
  });
  return best;
}

}  // namespace wayout::planner
