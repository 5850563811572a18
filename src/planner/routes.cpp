#include "planner/routes.hpp"

#include <utility>

#include "field/field_search.hpp"
#include "grid/layers.hpp"
#include "planner/best_step.hpp"
#include "site/scenario_check.hpp"

namespace wayout::planner {
namespace {

Scenario without_hazard(Scenario scenario) {
  scenario.arrival = {};
  scenario.arrival_unit.reset();
  scenario.fire_speed.reset();
  scenario.near_hazard.reset();
  scenario.buffer = scenario.delay = scenario.safety = 0;
  scenario.until_safe = scenario.safe_ground = false;
  return scenario;
}

Map without_fires(Map map) {
  Layers::of(map).fires = BitGrid();
  map.rules.safe_border = false;
  return map;
}

}  // namespace

Routes::Calm::Calm(Map walkable, const Scenario& scenario, ProgressMeter& progress)
    : map(without_fires(std::move(walkable))), model(map, scenario, progress) {}

Routes::Routes(std::function<Map()> walkable, const BitGrid& open, Scenario scenario)
    : walkable_(std::move(walkable)),
      open_(open),
      scenario_(without_hazard(std::move(scenario))),
      calm_(std::make_unique<Calm>(walkable_(), scenario_, progress_)),
      has_goal_search_(fire::GoalSearch::applies(calm_->map, scenario_) &&
                       fire::GoalSearch::is_exact(calm_->model)) {}

Route Routes::between(Position start, Position goal) {
  const Terrain& terrain = calm_->model.terrain();
  for (const Position end : {start, goal})
    if (!open_.test(end) || !(terrain.costs.speed[terrain.index(end)] >= kSmallestNumber))
      return {};
  if (!has_goal_search_) return down_a_field(start, goal);
  const auto lines = [this]() -> const JumpLines& {
    return lines_ ? *lines_ : lines_.emplace(open_);
  };
  std::size_t steps_left = SIZE_MAX;
  std::optional<fire::GoalSearch::Found> found =
      search_.find(calm_->model, open_, lines, {terrain, goal}, start, steps_left, progress_);
  return found ? std::move(found->route) : down_a_field(start, goal);
}

Route Routes::down_a_field(Position start, Position goal) {
  if (field_goal_ != goal) {
    if (!field_goal_) calm_ = std::make_unique<Calm>(walkable_(), scenario_, progress_);
    field_ = calm_->model.unreached_field();
    field::FieldSearch search(calm_->model.terrain(), field_.span(), progress_);
    search.seed(goal, 0);
    search.run();
    field_goal_ = goal;
  }
  const Terrain& terrain = calm_->model.terrain();
  if (!(field_[terrain.index(start)] > -kNever)) return {};
  Route route{start};
  while (route.back() != goal) {
    const Position next = best_step(terrain, field_.data(), route.back());
    if (next == route.back())
      throw Error(
          "this route takes so long that a step is lost in its rounding; raise the slowest "
          "⟦speed⟧");
    route.push_back(next);
  }
  return route;
}

}  // namespace wayout::planner
