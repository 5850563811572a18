#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "site/timed_model.hpp"
#include "wayout/route.hpp"

namespace wayout::crowd {

/// What the walks to every portal share. Times are in seconds on the model's clock.
struct Ground {
  const TimedModel* model;
  Terrain terrain;   ///< Without the stairs.
  TimeField walls;   ///< NaN on walls and on what is lost before anybody sets off.
  BitGrid barriers;  ///< The cells of exits, and of gaps that are portals.

  [[nodiscard]] double seconds(double quanta) const { return quanta / model->quanta_per_time(); }
};

/// The walks to one portal from the cells round it, which pass no other barrier.
class WalksTo {
 public:
  using Box = std::array<Position, 2>;

  WalksTo() = default;
  /// `box` holds every cell that can be reached, and `others`, which are barriers on which a walk
  /// may begin. `deadlines` are those of the whole map, or empty. `scratch` is `ground.walls` with
  /// NaN on the barriers too, and is left so.
  WalksTo(const Ground& ground, std::span<const Position> targets, Box box,
          std::span<const Position> others, const TimeField& deadlines, TimeField& scratch,
          ProgressMeter& progress);

  /// +∞ if there is no such walk.
  [[nodiscard]] double walk(Position from) const { return -value(times_, from, -kNever); }
  /// A walk must begin before this, to get there and then out.
  [[nodiscard]] double deadline(Position from) const {
    return deadlines_.empty() ? kNever : value(deadlines_, from, -kNever);
  }

  /// Goes on from the end of `route` to the portal, by the quickest walk that is safe if it begins
  /// at `time`. False if it finds none.
  bool extend(Route& route, double time);

 private:
  [[nodiscard]] bool contains(Position cell) const {
    return cell.row >= box_[0].row && cell.row <= box_[1].row && cell.col >= box_[0].col &&
           cell.col <= box_[1].col;
  }
  [[nodiscard]] std::size_t index(Position cell) const {
    return static_cast<std::size_t>(cell.row - box_[0].row) * (box_[1].col - box_[0].col + 1) +
           (cell.col - box_[0].col);
  }
  [[nodiscard]] double value(const std::vector<float>& field, Position cell, double none) const {
    return contains(cell) ? field[index(cell)] : none;
  }
  template <typename Visit>
  void for_each_step(Position from, Visit visit) const;
  [[nodiscard]] bool is_safe(Position from, int move, double then) const;
  [[nodiscard]] int best_move(Position from);
  [[nodiscard]] Route detour(Position from, double time) const;

  const Ground* ground_ = nullptr;
  Box box_{{{0, 0}, {-1, -1}}};
  std::vector<float> times_;  // negated, as in any field
  std::vector<float> deadlines_;
  std::vector<std::uint8_t> best_moves_;  // 1 more than each, where it is known
  std::map<std::pair<Position, double>, Route> detours_;
};

}  // namespace wayout::crowd
