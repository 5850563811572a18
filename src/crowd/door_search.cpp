// The cheapest doors for a crowd. A set of doors passes if everybody who could get out alone still
// can, and as many are saved as with every door open.
//
// Each set that fails is grown as far as it still fails, so one of the doors outside it must be
// opened. The cheapest set that meets all such needs is tried next, and its cost is a lower bound
// as long as every failure was proven. This is the implicit hitting set method of Moreno-Centeno
// and Karp (2013).

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <utility>

#include "crowd/crowd.hpp"
#include "crowd/plan.hpp"
#include "crowd/warnings.hpp"
#include "doors/door_table.hpp"
#include "grid/layers.hpp"
#include "in_time/in_time.hpp"
#include "site/scenario_check.hpp"

namespace wayout::crowd {
namespace {

using doors::Cost;

/// Whether each door is open.
using DoorSet = std::vector<bool>;

enum class Verdict : std::uint8_t { passes, fails, cannot_pass };

struct Trial {
  Trial(const Site& open, std::span<const Position> shut, const Limits& limits,
        ProgressMeter& progress)
      : site(open, {open.map().people(), shut}, progress), balancer(site, limits, progress) {}

  Site site;
  Balancer balancer;
};

class DoorSearch {
 public:
  DoorSearch(const Site& site, const Limits& limits)
      : site_(site),
        limits_(limits),
        budget_(limits),
        table_(site.map()),
        all_open_(std::make_shared<Trial>(site, std::span<Position>(), no_limits_, progress_)),
        best_(all_open_),
        quickest_(site,
                  {savable(),
                   all_open_->balancer.router().walls(),
                   {},
                   false,
                   fastest_speed(site.map(), site.model(progress_))},
                  progress_) {
    Layers::of(site.map()).doors.for_each([&](Position cell) {
      doors_.push_back(table_.at(cell));
    });
    std::ranges::sort(doors_);
    doors_.erase(std::unique(doors_.begin(), doors_.end()), doors_.end());
    opened_.assign(doors_.size(), true);
    occupied_.resize(doors_.size());
    for (const Person& person : site.map().people()) open_at(person.start, occupied_);
  }

  TimedDoorPlan plan() && {
    Limits half = limits_;
    half.seconds = std::max(limits_.seconds - budget_.elapsed_seconds(), 0.0) / 2;
    half.on_progress = {};
    TimedDoorPlan plan{in_time::plan_doors(quickest_, half).doors};
    lower_bound_ = plan.doors.lower_bound;
    DoorSet alone = occupied_;
    for (const Position cell : plan.doors.doors) open_at(cell, alone);
    all_open_->balancer.save_most(budget_);
    enough_ = all_open_->balancer.best().saved();
    try {
      if (attempt(alone) != Verdict::passes) close_greedily();
      prove();
    } catch (const doors::Stopped&) {  // NOLINT(bugprone-empty-catch): the best so far stands
    }
    best_->balancer.improve(budget_);
    finish(plan);
    return plan;
  }

 private:
  [[nodiscard]] std::vector<Person> savable() const {
    std::vector<Person> people;
    for (const Party& party : all_open_->balancer.router().first_choices())
      if (party.status == Status::escapes) people.push_back(site_.map().people()[party.person]);
    return people;
  }

  [[nodiscard]] std::size_t door_at(Position cell) const {
    return std::ranges::lower_bound(doors_, table_.at(cell)) - doors_.begin();
  }
  void open_at(Position cell, DoorSet& set) const {
    if (Layers::of(site_.map()).doors.test(cell)) set[door_at(cell)] = true;
  }

  [[nodiscard]] Cost cost_of(const DoorSet& set) const {
    Cost cost = 0;
    for (std::size_t door = 0; door < set.size(); ++door) cost += set[door] ? doors_[door].cost : 0;
    return cost;
  }

  [[nodiscard]] BitGrid shut_with(const DoorSet& set) const {
    std::vector<Position> first_cells;
    for (std::size_t door = 0; door < set.size(); ++door)
      if (set[door]) first_cells.push_back(doors_[door].first_cell);
    BitGrid shut = table_.passable_with(first_cells);
    const BitGrid& open = Layers::of(site_.map()).open;
    for (TileIndex tile = 0; tile < open.tiling().size(); ++tile) shut[tile] ^= open[tile];
    return shut;
  }

  Verdict judge(const DoorSet& set) {
    const BitGrid shut = shut_with(set);
    const TimedModel& model = quickest_.model(progress_);
    budget_.spend(16 * model.terrain().size());
    const TimeField deadlines = model.deadlines(progress_, shut);
    for (const Person& person : quickest_.map().people())
      if (!model.departure(person).beats(deadlines[model.terrain().index(person.start)]))
        return Verdict::cannot_pass;

    std::vector<Position> walls;
    shut.for_each([&](Position cell) { walls.push_back(cell); });
    const auto trial = std::make_shared<Trial>(site_, walls, no_limits_, progress_);
    for (const Party& party : all_open_->balancer.router().first_choices())
      if (party.status == Status::escapes &&
          trial->balancer.router().first_choices()[party.person].status != Status::escapes)
        return Verdict::cannot_pass;
    trial->balancer.save_enough(budget_, enough_);
    if (trial->balancer.best().saved() < enough_)
      return trial->balancer.most_saved() < enough_ ? Verdict::cannot_pass : Verdict::fails;
    if (std::pair(cost_of(set), std::ranges::count(set, true)) <
        std::pair(cost_of(opened_), std::ranges::count(opened_, true))) {
      opened_ = set;
      best_ = trial;
      budget_.report(cost_of(set), lower_bound_);
    }
    return Verdict::passes;
  }

  Verdict attempt(const DoorSet& set) {
    if (const auto known = verdicts_.find(set); known != verdicts_.end()) return known->second;
    const Verdict verdict = judge(set);
    return verdicts_[set] = verdict;
  }

  // First all that nobody takes, and then each in turn, from those that fewest take for their cost.
  void close_greedily() {
    std::vector<double> users(doors_.size());
    DoorSet used = occupied_;
    for (const Party& party : all_open_->balancer.best().parties())
      for (const Position cell : party.route)
        if (Layers::of(site_.map()).doors.test(cell)) {
          open_at(cell, used);
          users[door_at(cell)] += static_cast<double>(party.count);
        }
    attempt(used);
    std::vector<std::size_t> order(doors_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t door) {
      return users[door] / (static_cast<double>(doors_[door].cost) + 0.5);
    });
    for (const std::size_t door : order) {
      if (!opened_[door] || occupied_[door]) continue;
      DoorSet fewer = opened_;
      fewer[door] = false;
      attempt(fewer);
    }
  }

  // Opens as many of `doors` as leave the verdict at least `verdict`. The rest go in `need`.
  void grow(DoorSet& set, std::span<const std::size_t> doors, Verdict verdict,
            std::vector<std::size_t>& need) {
    DoorSet more = set;
    for (const std::size_t door : doors) more[door] = true;
    if (doors.empty() || attempt(more) >= verdict) {
      set = std::move(more);
    } else if (doors.size() == 1) {
      need.push_back(doors[0]);
    } else {
      grow(set, doors.first(doors.size() / 2), verdict, need);
      grow(set, doors.subspan(doors.size() / 2), verdict, need);
    }
  }

  // Lowers `best` to the cheapest that has `set`, no door that is `barred`, and meets every need.
  void meet_needs(DoorSet& set, DoorSet barred, Cost cost, std::pair<Cost, DoorSet>& best) {
    budget_.spend(needs_.size() + set.size());
    if (cost >= best.first) return;
    const auto unmet = std::ranges::find_if(needs_, [&](const std::vector<std::size_t>& need) {
      return std::ranges::none_of(need, [&](std::size_t door) { return set[door]; });
    });
    if (unmet == needs_.end()) {
      best = {cost, set};
      return;
    }
    for (const std::size_t door : *unmet) {
      if (barred[door]) continue;
      set[door] = true;
      meet_needs(set, barred, cost + doors_[door].cost, best);
      set[door] = false;
      barred[door] = true;
    }
  }

  void prove() {
    for (bool is_proven = true; lower_bound_ < cost_of(opened_);) {
      std::pair next(cost_of(opened_), DoorSet());
      DoorSet set = occupied_;
      meet_needs(set, DoorSet(doors_.size()), cost_of(set), next);
      if (is_proven) lower_bound_ = std::max(lower_bound_, next.first);
      budget_.report(cost_of(opened_), lower_bound_);
      if (next.first == cost_of(opened_)) return;
      const Verdict verdict = attempt(next.second);
      if (verdict == Verdict::passes) return;
      is_proven = is_proven && verdict == Verdict::cannot_pass;
      std::vector<std::size_t> shut;
      for (std::size_t door = 0; door < doors_.size(); ++door)
        if (!next.second[door]) shut.push_back(door);
      std::vector<std::size_t> need;
      grow(next.second, shut, verdict, need);
      const auto by_size = [](const auto& one) { return one.size(); };
      needs_.insert(std::ranges::upper_bound(needs_, need.size(), {}, by_size), std::move(need));
    }
  }

  // Those who are too late with every door open have the figures that they would have then.
  void finish(TimedDoorPlan& plan) {
    plan.fire = plan_of(best_->balancer);
    plan.fire.warnings =
        warnings_of(all_open_->balancer.best(), all_open_->balancer.router(), no_limits_);
    // Other doors might save more, unless the bound with all of them open says otherwise.
    if (std::optional<Balance>& balance = plan.fire.balance) {
      balance->most_saved = all_open_->balancer.most_saved();
      balance->optimal = balance->optimal && best_->balancer.best().saved() == balance->most_saved;
    }
    plan.doors.doors.clear();
    plan.doors.people.clear();
    for (const Party& party : all_open_->balancer.router().first_choices()) {
      Escape& escape = plan.fire.people[party.person];
      if (party.status == Status::too_late && escape.status == Status::walled_in) {
        escape.status = party.status;
        escape.deadline = party.deadline;
        escape.deadline_cell = party.deadline_cell;
      }
      plan.doors.people.push_back({escape.start, escape.status, escape.route});
    }
    for (std::size_t door = 0; door < doors_.size(); ++door)
      if (opened_[door]) plan.doors.doors.push_back(doors_[door].first_cell);
    plan.doors.cost = cost_of(opened_);
    plan.doors.lower_bound = std::min(lower_bound_, plan.doors.cost);
    plan.doors.optimal = plan.doors.lower_bound == plan.doors.cost;
  }

  const Site& site_;
  const Limits& limits_;
  doors::Budget budget_;
  const Limits no_limits_{.threads = limits_.threads};
  ProgressMeter progress_{no_limits_, 1};  // Without its searches there is no plan, so none is cut.
  doors::DoorTable table_;
  std::shared_ptr<Trial> all_open_;
  std::shared_ptr<Trial> best_;
  Site quickest_;  // of those who can get out alone, all as fast as the fastest
  std::vector<doors::Door> doors_;
  DoorSet opened_;
  DoorSet occupied_;
  std::int64_t enough_ = 0;
  Cost lower_bound_ = 0;
  std::map<DoorSet, Verdict> verdicts_;
  std::vector<std::vector<std::size_t>> needs_;  // Of each, one door must be open. The least first.
};

}  // namespace

TimedDoorPlan plan_doors(const Site& site, const Limits& limits) {
  if (site.scenario().max_doors)
    throw Error("a plan of doors has no limit on them; leave out ⟦max_doors⟧");
  check_scenario(site.map(), site.scenario());
  if (!is_crowd(site.map(), site.scenario())) return in_time::plan_doors(site, limits);
  return DoorSearch(site, limits).plan();
}

}  // namespace wayout::crowd

wayout::TimedDoorPlan wayout::open_doors_in_time(const Map& map, const Scenario& scenario,
                                                 const Limits& limits) {
  Scenario held = scenario;
  held.door_holds = held.door_holds.value_or(0);
  held.balance = is_crowd(map, held);
  return crowd::plan_doors({map, std::move(held)}, limits);
}
