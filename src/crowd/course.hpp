#pragma once

#include <span>
#include <vector>

#include "grid/clearance.hpp"
#include "site/timed_model.hpp"
#include "wayout/route.hpp"

namespace wayout::crowd {

/// How much later something may happen, in quanta, and the cell that sets this.
struct Slack {
  double time = kNever;
  Position cell{};

  void lower_to(Slack other) {
    if (other.time < time) *this = other;
  }
};

/// Of a step of a route.
[[nodiscard]] int move_between(const Terrain& terrain, Position from, Position to);

/// A route as one person walks it with nobody in the way. It keeps its memory from one to the next.
class Course {
 public:
  Course(const TimedModel& model, CellSize cell) : model_(&model), cell_(cell) {}

  /// `route` is not empty, and must outlive its use here.
  void follow(const Person& person, std::span<const Position> route);

  [[nodiscard]] std::span<const Position> cells() const { return cells_; }
  /// The move into a cell but the first.
  [[nodiscard]] int move(std::size_t step) const { return steps_[step].move; }
  /// When a cell is entered, on the model's clock.
  [[nodiscard]] double time(std::size_t step) const { return steps_[step].time; }
  /// The walk to a cell, in which a storey is long enough to part what is on each side of it.
  [[nodiscard]] double metres(std::size_t step) const { return steps_[step].metres; }
  [[nodiscard]] double time_out() const { return steps_.back().time + leaving_; }

  // For these two, `waited` has all the waiting before each cell is entered, or is empty.
  /// Calls `visit(cell, until)` for each cell that they need, side cells too, but for the last.
  template <typename Visit>
  void for_each_need(std::span<const double> waited, Visit visit) const {
    for (std::size_t i = 1; i < cells_.size(); ++i) {
      const double wait = waited.empty() ? 0 : waited[i];
      visit(cells_[i - 1], time(i - 1) + wait);
      if (field::has_sides(move(i)))
        for (const Position side : field::side_cells(cells_[i - 1], move(i)))
          visit(side, time(i) + wait);
    }
  }
  [[nodiscard]] Slack slack(std::span<const double> waited = {}) const;

 private:
  struct Step {
    double time;
    double metres;
    int move;
  };

  const TimedModel* model_;
  CellSize cell_;
  std::span<const Position> cells_;
  std::vector<Step> steps_;
  Departure departure_;
  double leaving_ = 0;
  double closing_ = 0;
};

}  // namespace wayout::crowd
