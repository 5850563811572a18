// An agent takes a quickest route if one is safe, and else the step with the latest deadline. The
// first stays so along its route, and the second leads to ever later deadlines, so both end.

#include "planner/field_steps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "planner/best_step.hpp"

namespace wayout::planner {

FieldSteps::FieldSteps(Map map, Scenario scenario)
    : map_(std::move(map)),
      scenario_(std::move(scenario)),
      model_(map_, scenario_, progress_),
      deadlines_(model_.deadlines(progress_)) {
  for (const Position cell : model_.ways_out()) closings_.push_back(model_.closing_time(cell));
  std::ranges::sort(closings_);
}

void FieldSteps::walk_around_closed(double time) {
  const auto open = std::ranges::upper_bound(closings_, time);
  const double closing = open == closings_.begin() ? -kNever : open[-1];
  if (std::exchange(last_closing_, closing) == closing) return;
  walks_ = deadlines_;
  model_.replace_with_walks(walks_.span(), std::nextafter(closing, kNever), progress_);
  safe_before_ = TimeField(walks_.size(), Use::sparse);
  unsafe_from_ = TimeField(walks_.size(), Use::sparse);
}

// The time before which a quickest route may end on `cell`. −∞ if it goes on.
double FieldSteps::end_of_route(Position cell) const {
  const std::size_t index = model_.terrain().index(cell);
  if (model_.is_haven(deadlines_[index])) return kNever;
  return walks_[index] == -model_.leaving_time(cell) ? model_.closing_time(cell) : -kNever;
}

bool FieldSteps::next_quickest_move(Visit& visit) const {
  const Terrain& terrain = model_.terrain();
  const int links =
      terrain.links != nullptr ? static_cast<int>(terrain.links->of(visit.cell).size()) : 0;
  const double walk = walks_[terrain.index(visit.cell)];
  while (true) {
    if (++visit.move == terrain.moves) visit.move = field::kFirstLink;
    if (visit.move == field::kFirstLink + links) return false;
    const Position next = terrain.target(visit.cell, visit.move);
    if (!terrain.contains(next) || !(walks_[terrain.index(next)] > walk)) continue;
    if (walks_[terrain.index(next)] - terrain.step_time(visit.cell, visit.move) == walk &&
        visit.time < terrain.step_deadline(deadlines_.data(), visit.cell, visit.move))
      return true;
  }
}

// Depth first, over the steps of quickest routes. Nothing if none is safe.
std::optional<Position> FieldSteps::quickest_step(Position start, double time) {
  const Terrain& terrain = model_.terrain();
  path_.assign(1, {start, time});
  double safe = end_of_route(start);
  while (!(path_.back().time < safe)) {
    Visit& visit = path_.back();
    if (!next_quickest_move(visit)) {
      unsafe_from_[terrain.index(visit.cell)] = std::nextafter(visit.time, kNever);
      path_.pop_back();
      if (path_.empty()) return std::nullopt;
      safe = -kNever;
      continue;
    }
    const Position next = terrain.target(visit.cell, visit.move);
    const double then = visit.time + terrain.step_time(visit.cell, visit.move);
    if (const double unsafe = unsafe_from_[terrain.index(next)];
        unsafe > 0 && std::nextafter(then, kNever) >= unsafe)
      continue;
    path_.push_back({next, then});
    safe = std::max(safe_before_[terrain.index(next)], end_of_route(next));
  }
  for (std::size_t i = path_.size() - 1; i-- > 0;) {
    const auto [cell, then, move] = path_[i];
    safe = std::min({safe - terrain.step_time(cell, move), terrain.arrival_time(cell),
                     terrain.step_deadline(deadlines_.data(), cell, move)});
    safe_before_[terrain.index(cell)] = std::max(safe_before_[terrain.index(cell)], safe);
  }
  return path_[path_.size() > 1 ? 1 : 0].cell;
}

Position FieldSteps::safest_step(Position cell) {
  const Terrain& terrain = model_.terrain();
  const double deadline = deadlines_[terrain.index(cell)];
  const double leaving = model_.leaving_time(cell);
  if (leaving == 0 || (leaving < kNever && deadline == model_.closing_time(cell))) return cell;
  if (deadline < kNever) return best_step(terrain, deadlines_.data(), cell);
  if (calm_walks_.empty()) {
    calm_walks_ = deadlines_;
    std::ranges::replace_if(calm_walks_.span(), [](double time) { return time < kNever; }, kWall);
    model_.replace_with_walks(calm_walks_.span(), 0, progress_);
  }
  return best_step(terrain.without_hazard(), calm_walks_.data(), cell);
}

void FieldSteps::step(std::span<Position> cells, double time) {
  const Terrain& terrain = model_.terrain();
  const double now = model_.set_off() + time * model_.quanta_per_time();
  walk_around_closed(now);
  // The nearest come first, so that what is unsafe for one is so for all who follow.
  std::vector<std::pair<double, Position*>> agents;
  for (Position& cell : cells)
    if (deadlines_[terrain.index(cell)] > -kNever)
      agents.emplace_back(-walks_[terrain.index(cell)], &cell);
  std::ranges::sort(agents);
  for (const auto& [walk, cell] : agents) {
    const std::optional<Position> next =
        now < deadlines_[terrain.index(*cell)] ? quickest_step(*cell, now) : std::nullopt;
    *cell = next ? *next : safest_step(*cell);
  }
}

}  // namespace wayout::planner
