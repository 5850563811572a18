#include "fire/forced_escape.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <stdexcept>
#include <tuple>

#include "fire/door_count_field.hpp"
#include "fire/timed_escape.hpp"

namespace wayout::fire {
namespace {

/// A* over cells and doors left, as `RouteSearch` is over cells.
class ForcedRouteSearch {
 public:
  ForcedRouteSearch(const TimedModel& model, const TimeField& walls,
                    const DoorCountField& deadlines, const DoorCountField& walks)
      : model_(model),
        terrain_(model.terrain()),
        walls_(walls.data()),
        deadlines_(deadlines),
        walks_(walks),
        last_at_(walls.size(), Use::sparse) {}

  void add_route(Escape& escape, double set_off, int doors_left, ProgressMeter& progress) {
    for (const Label& label : labels_) last_at_[terrain_.index(label.cell)] = 0;
    labels_.assign(1, {});
    queue_ = {};
    reach({escape.start, set_off, doors_left});
    for (; !queue_.empty(); progress.advance(0, 1)) {
      const auto [minus_estimate, time, is_out, index] = queue_.top();
      queue_.pop();
      if (!is_out) {
        expand(index);
        continue;
      }
      for (std::size_t at = index; at != 0; at = labels_[at].before)
        escape.route.push_back(labels_[at].cell);
      std::ranges::reverse(escape.route);
      escape.time = model_.time_of(time);
      return;
    }
    throw std::logic_error("a start before its deadline has no route");
  }

 private:
  struct Label {
    Position cell;
    double time = 0;
    int doors_left = 0;
    std::size_t before = 0;   // on the route
    std::size_t sibling = 0;  // at the same cell
  };

  void reach(Label label) {
    std::size_t& last = last_at_[terrain_.index(label.cell)];
    for (std::size_t at = last; at != 0; at = labels_[at].sibling)
      if (labels_[at].time <= label.time && labels_[at].doors_left >= label.doors_left) return;
    label.sibling = last;
    last = labels_.size();
    labels_.push_back(label);
    queue_.emplace(walks_.at(label.cell, label.doors_left).time - label.time, label.time, false,
                   last);
  }

  void expand(std::size_t index) {
    const Label label = labels_[index];
    const bool is_haven = model_.is_haven(deadlines_.at(label.cell, label.doors_left).time);
    const double leaving = is_haven ? 0 : model_.leaving_time(label.cell);
    if (leaving == 0 || (leaving < kNever && label.time < model_.closing_time(label.cell)))
      queue_.emplace(-label.time - leaving, label.time + leaving, true, index);
    if (leaving == 0) return;
    terrain_.for_each_move(label.cell, [&](int move, Position next) {
      const int left = label.doors_left - (terrain_.doors->enters(label.cell, next) ? 1 : 0);
      const double deadline = deadlines_.at(next, left).time;
      const double end = std::min(deadline, terrain_.side_limit(walls_, label.cell, move));
      if (end == -kNever) return;
      const double step = terrain_.step_time(label.cell, move);
      if (label.time < end - step)
        reach({next, std::min(label.time + step, std::nextafter(deadline, -kNever)), left, index});
    });
  }

  const TimedModel& model_;
  const Terrain& terrain_;
  const double* walls_;
  const DoorCountField& deadlines_;
  const DoorCountField& walks_;
  std::vector<Label> labels_;  // from 1
  ZeroedArray<std::size_t> last_at_;
  // Minus the estimate, the time, whether they are out, and the label.
  std::priority_queue<std::tuple<double, double, bool, std::size_t>> queue_;
};

}  // namespace

FirePlan escape_by_forcing(const Site& site, const Limits& limits) {
  const Map& map = site.map();
  const Scenario& scenario = site.scenario();
  ProgressMeter progress(limits, TimedModel::stages(map, scenario) + 3);
  const TimedModel& model = site.model(progress);
  const Terrain& terrain = model.terrain();
  const TimeField walls = model.unreached_field();
  const std::vector<Position> ways_out = model.ways_out();
  const int most = *scenario.max_doors;
  const auto doors_left = [&](Position at) { return most - (terrain.doors->is_door(at) ? 1 : 0); };

  DoorCountField deadlines(terrain, walls, most);
  for (const Position cell : ways_out) deadlines.seed(cell, 0, model.closing_time(cell));
  deadlines.run(progress);
  FirePlan plan;
  for (const Person& person : map.people()) {
    const auto [deadline, cause] = deadlines.at(person.start, doors_left(person.start));
    Escape& escape = plan.people.emplace_back(outcome_of(model, person, deadline));
    if (std::isfinite(deadline) && !escape.deadline_cell)
      escape.deadline_cell = model.closing_cell(cause);
  }

  if (std::ranges::count(plan.people, Status::escapes, &Escape::status) != 0) {
    DoorCountField walks(terrain.without_hazard(), walls, most);
    for (const Position cell : ways_out) walks.seed(cell, 0, -model.leaving_time(cell));
    for (Position cell; scenario.until_safe && cell.row < map.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map.cols(); ++cell.col)
        if (const std::optional<int> doors = deadlines.doors_for_ever(cell))
          walks.seed(cell, *doors, 0);
    walks.run(progress);
    ForcedRouteSearch search(model, walls, deadlines, walks);
    progress.begin_stage(plan.people.size());
    for (std::size_t i = 0; const double set_off : model.set_offs(map.people())) {
      if (Escape& escape = plan.people[i++]; escape.status == Status::escapes)
        search.add_route(escape, set_off, doors_left(escape.start), progress);
      progress.advance(1);
    }
  }
  progress.finish();
  return plan;
}

}  // namespace wayout::fire
