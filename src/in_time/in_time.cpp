#include "in_time/in_time.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fire/timed_escape.hpp"
#include "grid/layers.hpp"
#include "in_time/contraction.hpp"

namespace wayout::in_time {
namespace {

/// In reading order.
using DoorList = std::vector<doors::Door>;

Cost cost_of(const DoorList& list) {
  Cost cost = 0;
  for (const doors::Door& door : list) cost += door.cost;
  return cost;
}

DoorList in_order(DoorList list) {
  std::ranges::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
  return list;
}

class Planner {
 public:
  Planner(const Site& site, const Limits& limits, const Techniques& techniques)
      : map_(site.map()),
        scenario_(site.scenario()),
        limits_(limits),
        techniques_(techniques),
        budget_(limits),
        table_(map_),
        model_(site.model(passes_)),
        all_open_(model_.deadlines(passes_)) {
    for (const Person& person : map_.people()) {
      if (!escapes(person)) continue;
      if (starts_.empty() || starts_.back().cell != person.start) starts_.push_back({person.start});
      starts_.back().set_off = std::max(starts_.back().set_off, model_.departure(person).time);
    }
    // The last passes take about as long again, and so does a plan from the grid alone.
    seconds_per_cell_ = budget_.elapsed_seconds() / static_cast<double>(all_open_.size());
    budget_.set_aside(2 * budget_.elapsed_seconds());
  }

  TimedDoorPlan plan() && {
    TimedDoorPlan plan;
    const std::optional<DoorList> untimed = plan_without_hazard(plan.doors);
    if (!untimed || cost_of(*untimed) > lower_bound_ || !adopt(*untimed)) {
      const std::optional<DoorList> found = search(untimed.value_or(DoorList{}));
      if (!found || !adopt(*found)) adopt(doors_of_quickest_routes());
    }
    plan.doors.cost = cost_of(opened_);
    plan.doors.lower_bound = lower_bound_;
    plan.doors.optimal = plan.doors.cost == lower_bound_;
    budget_.report(plan.doors.cost, lower_bound_);
    for (const doors::Door& door : opened_) plan.doors.doors.push_back(door.first_cell);

    fire::KnownDeadlineCells as_planned;
    fire::KnownDeadlineCells at_best;
    for (const Person& person : map_.people())
      plan.fire.people.push_back(escapes(person)
                                     ? fire::judge(model_, through_opened_, person, as_planned)
                                     : fire::judge(model_, all_open_, person, at_best));
    all_open_ = {};
    if (!starts_.empty())
      fire::add_routes(model_, through_opened_, model_.set_offs(map_.people()), plan.fire.people,
                       no_limits_, passes_);
    for (const Escape& escape : plan.fire.people)
      plan.doors.people.push_back({escape.start, escape.status, escape.route});
    return plan;
  }

 private:
  [[nodiscard]] bool escapes(const Person& person) const {
    return model_.departure(person).beats(all_open_[model_.terrain().index(person.start)]);
  }

  // Opens just these doors. False if that leaves somebody behind.
  bool adopt(DoorList list) {
    opened_ = std::move(list);
    std::vector<Position> first_cells;
    for (const doors::Door& door : opened_) first_cells.push_back(door.first_cell);
    BitGrid shut = table_.passable_with(first_cells);
    const BitGrid& open = Layers::of(map_).open;
    for (TileIndex tile = 0; tile < open.tiling().size(); ++tile) shut[tile] ^= open[tile];
    through_opened_ = {};
    through_opened_ = model_.deadlines(passes_, shut);
    return std::ranges::all_of(starts_, [&](const Start& start) {
      return through_opened_[model_.terrain().index(start.cell)] > start.set_off;
    });
  }

  // It says what the hazard costs, bounds the search, and is often the answer. Safe ground has no
  // meaning without a hazard.
  std::optional<DoorList> plan_without_hazard(DoorPlan& plan) {
    if (!techniques_.untimed_plan || scenario_.safe_ground) return std::nullopt;
    Map calm = map_;
    calm.remove_people();
    for (const Start& start : starts_) calm.add_person(start.cell);
    if (std::holds_alternative<Raster>(scenario_.speed) ||
        std::holds_alternative<Raster>(scenario_.elevation))
      add_walls_of_rasters(calm);
    Limits limits = limits_;
    limits.seconds = std::max(limits.seconds - budget_.elapsed_seconds(), 0.0) / 5;
    limits.on_progress = {};
    const DoorPlan untimed = starts_.empty() ? DoorPlan{} : open_doors(calm, limits);
    // The final routes are about as long as these, and take some four times as long a cell.
    for (const Walk& walk : untimed.people)
      budget_.set_aside(4 * seconds_per_cell_ * static_cast<double>(walk.route.size()));
    plan.cost_without_hazard = untimed.cost;
    plan.optimal_without_hazard = untimed.optimal;
    lower_bound_ = untimed.lower_bound;
    DoorList list;
    for (const Position cell : untimed.doors) list.push_back(table_.at(cell));
    return list;
  }

  // Doors keep their shape, and exits still close the border.
  void add_walls_of_rasters(Map& map) const {
    for (Position cell; cell.row < map.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map.cols(); ++cell.col)
        if (std::isnan(all_open_[model_.terrain().index(cell)]) && map.at(cell) == Cell::floor)
          map.set(cell, Cell::wall);
  }

  // Nothing if a limit comes before the first plan.
  std::optional<DoorList> search(const DoorList& hint) {
    try {
      const Contraction problem = contract(map_, table_, model_, all_open_, starts_, budget_);
      DoorList list;
      for (const Door door : problem.occupied) list.push_back(problem.doors[door]);
      const Cost fixed = cost_of(list);
      std::vector<Door> first_doors = problem.occupied;
      for (Door door = 0; door < problem.doors.size(); ++door)
        if (std::ranges::binary_search(hint, problem.doors[door])) first_doors.push_back(door);

      const Outcome outcome =
          search_plans(problem.graph, first_doors, std::max<Cost>(lower_bound_ - fixed, 0),
                       techniques_, budget_, [&](const Outcome& now) {
                         budget_.report(fixed + now.best->cost, fixed + now.lower_bound);
                       });
      lower_bound_ = fixed + outcome.lower_bound;
      if (!outcome.best) return std::nullopt;
      for (const Door door : outcome.best->doors) list.push_back(problem.doors[door]);
      return in_order(std::move(list));
    } catch (const doors::Stopped&) {
      return std::nullopt;
    }
  }

  DoorList doors_of_quickest_routes() {
    std::vector<Escape> people;
    std::vector<double> set_offs;
    for (const auto [cell, set_off] : starts_) {
      people.push_back({cell, Status::escapes});
      set_offs.push_back(set_off);
    }
    // A route that ended on a cell that is never cut off would not show the doors beyond it.
    Scenario to_the_end = scenario_;
    to_the_end.until_safe = false;
    std::optional<TimedModel> other;
    if (scenario_.until_safe) other.emplace(map_, to_the_end, passes_);
    fire::add_routes(other ? *other : model_, all_open_, set_offs, people, no_limits_, passes_);
    DoorList list;
    for (const Escape& escape : people)
      for (const Position cell : escape.route)
        if (Layers::of(map_).doors.test(cell)) list.push_back(table_.at(cell));
    return in_order(std::move(list));
  }

  const Map& map_;
  const Scenario& scenario_;
  const Limits& limits_;
  const Techniques& techniques_;
  Budget budget_;
  const Limits no_limits_{.threads = limits_.threads};
  ProgressMeter passes_{no_limits_, 1};  // Without these there is no plan, so none is cut.
  doors::DoorTable table_;
  const TimedModel& model_;
  TimeField all_open_;
  std::vector<Start> starts_;    // of those who can escape, each once
  double seconds_per_cell_ = 0;  // of the first passes

  Cost lower_bound_ = 0;
  DoorList opened_;
  TimeField through_opened_;
};

}  // namespace

TimedDoorPlan plan_doors(const Site& site, const Limits& limits, const Techniques& techniques) {
  return Planner(site, limits, techniques).plan();
}

}  // namespace wayout::in_time
