#include "load/snap.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "grid/patches.hpp"
#include "grid/straight_walk.hpp"

namespace wayout::loader {

SnapIndex::SnapIndex(const Map& map, Test has_room, Test is_wall)
    : map_(map),
      has_room_(std::move(has_room)),
      is_wall_(std::move(is_wall)),
      rows_(map.rows()),
      floor_rows_(map.floor_rows()),
      cell_width_(map.georeference->cell_width * map.georeference->metres_per_unit),
      cell_height_(map.georeference->cell_height * map.georeference->metres_per_unit) {
  for (Position cell; cell.row < map.rows(); ++cell.row) {
    std::vector<Run>& runs = rows_[cell.row];
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      if (!has_room_(cell)) continue;
      if (runs.empty() || runs.back().last != cell.col - 1) runs.push_back({cell.col, cell.col});
      runs.back().last = cell.col;
    }
  }
}

double SnapIndex::metres_to(Spot place, Position cell) const {
  return std::hypot((cell.row + 0.5 - place.down) * cell_height_,
                    (cell.col + 0.5 - place.across) * cell_width_);
}

bool SnapIndex::is_in_sight(Spot place, Position cell) const {
  constexpr double kCorner = 1e-6;
  double first_open = 1;
  double last_wall = 0;
  for (const auto [crossed, enters, leaves] : cells_between(map_, place, Spot::centre_of(cell))) {
    if (enters > 0 && map_.at(crossed) == Cell::door) return false;
    if (crossed != cell && is_wall_(crossed)) {
      last_wall = std::max(last_wall, leaves);
    } else if (leaves > enters + kCorner) {
      first_open = std::min(first_open, enters);
    }
  }
  return last_wall <= first_open + kCorner;
}

std::optional<SnapIndex::Found> SnapIndex::nearest(Spot place, double most_metres) const {
  const std::optional<Found> found = nearest_of_all(place, most_metres);
  return !found || is_in_sight(place, found->cell) ? found : nearest_in_sight(place, most_metres);
}

// Spreads from `place`, the nearest cell first, and never from open ground into a wall.
std::optional<SnapIndex::Found> SnapIndex::nearest_in_sight(Spot place, double most_metres) const {
  const Position first{std::min(static_cast<std::int32_t>(place.down), map_.rows() - 1),
                       std::min(static_cast<std::int32_t>(place.across), map_.cols() - 1)};
  std::set<Position> seen{first};
  for (std::set<std::pair<double, Position>> pending{{0, first}}; !pending.empty();) {
    const auto [metres, cell] = pending.extract(pending.begin()).value();
    if (has_room_(cell) && is_in_sight(place, cell)) return Found{cell, metres_to(place, cell)};
    if (has_room_(cell)) continue;
    for (const Position next : cells_beside(cell)) {
      if (!map_.contains(next) || map_.within_floor(next).row == floor_rows_) continue;
      if (is_wall_(next) && !is_wall_(cell) && !has_room_(next)) continue;
      if (const double far = metres_to(place, next); far <= most_metres && seen.insert(next).second)
        pending.emplace(far, next);
    }
  }
  return std::nullopt;
}

std::optional<SnapIndex::Found> SnapIndex::nearest_of_all(Spot place, double most_metres) const {
  const auto own_row =
      std::min(static_cast<std::int32_t>(place.down), static_cast<std::int32_t>(rows_.size()) - 1);
  const auto own_col = static_cast<std::int32_t>(place.across);
  const std::int32_t top = own_row - own_row % (floor_rows_ + 1);
  std::optional<Found> best;
  const auto consider = [&](std::int32_t row, const Run& run) {
    const Position cell{row, std::clamp(own_col, run.first, run.last)};
    const double metres = metres_to(place, cell);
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
