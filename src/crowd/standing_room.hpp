#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/sides.hpp"
#include "site/site.hpp"

namespace wayout::crowd {

/// The floor on which one queue stands. Its places count from 1 at the opening.
struct StandingRoom {
  // What it is laid out from.
  std::vector<Position> front{};  ///< The last cells of the routes before the opening.
  std::int64_t people = 0;        ///< It needs no more places than these.
  double lost_by = 0;             ///< Nobody stands on a cell that the hazard has reached by then.

  std::vector<Position> cells{};  ///< From the opening back.
  std::vector<float> metres{};    ///< From the front to each.
  double places_on_cell = 0;

  [[nodiscard]] std::int64_t places_on(std::size_t first_cells) const {
    return static_cast<std::int64_t>(static_cast<double>(first_cells) * places_on_cell + 1e-9);
  }
  [[nodiscard]] std::int64_t places() const { return places_on(cells.size()); }
  [[nodiscard]] std::int64_t places_within(double distance) const;
  /// How far back a place begins. Those past the last cell are as far as it is.
  [[nodiscard]] double metres_to(std::int64_t place) const;
};

struct Barriers {
  Sides closed;
  Sides aside;  ///< A queue reaches only a little way beyond these.
};

/// Spreads each of `rooms` from its front, up to the `barriers` and the exits. No cell is in two,
/// and of a cell that is in two fronts the first has it. O(n log n) in the cells that they get.
void lay_out(std::span<StandingRoom* const> rooms, const Site& site, const Barriers& barriers,
             ProgressMeter& progress);

}  // namespace wayout::crowd
