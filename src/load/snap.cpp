#include "load/snap.hpp"

#include <algorithm>
#include <cmath>

namespace wayout::loader {

SnapIndex::SnapIndex(const Map& map, const std::function<bool(Position)>& is_walkable)
    : rows_(map.rows()),
      floor_rows_(map.floor_rows()),
      cell_width_(map.georeference->cell_width * map.georeference->metres_per_unit),
      cell_height_(map.georeference->cell_height * map.georeference->metres_per_unit) {
  for (Position cell; cell.row < map.rows(); ++cell.row) {
    std::vector<Run>& runs = rows_[cell.row];
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      if (!is_walkable(cell)) continue;
      if (runs.empty() || runs.back().last != cell.col - 1) runs.push_back({cell.col, cell.col});
      runs.back().last = cell.col;
    }
  }
}

std::optional<SnapIndex::Found> SnapIndex::nearest(gis::Offset place, double most_metres) const {
  const auto own_row =
      std::min(static_cast<std::int32_t>(place.down), static_cast<std::int32_t>(rows_.size()) - 1);
  const auto own_col = static_cast<std::int32_t>(place.across);
  const std::int32_t top = own_row - own_row % (floor_rows_ + 1);
  std::optional<Found> best;
  const auto consider = [&](std::int32_t row, const Run& run) {
    const Position cell{row, std::clamp(own_col, run.first, run.last)};
    const double metres = std::hypot((cell.row + 0.5 - place.down) * cell_height_,
                                     (cell.col + 0.5 - place.across) * cell_width_);
    if (metres > most_metres || (best && metres == best->metres && best->cell < cell)) return;
    best = {cell, metres};
    most_metres = metres;
  };
  for (std::int32_t away = 0; away < floor_rows_ && (away - 0.5) * cell_height_ <= most_metres;
       ++away) {
    for (const std::int32_t row : {own_row - away, own_row + away}) {
      if (row < top || row >= top + floor_rows_) continue;
      const auto next = std::ranges::lower_bound(rows_[row], own_col, {}, &Run::last);
      if (next != rows_[row].begin()) consider(row, next[-1]);
      if (next != rows_[row].end()) consider(row, *next);
    }
  }
  return best;
}

}  // namespace wayout::loader
