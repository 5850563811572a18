// Balanced routes, their bounds, and doors for a crowd, against exact answers.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <vector>

#include "support/crowds.hpp"
#include "wayout/verify.hpp"

namespace wayout::testing {
namespace {

// With 4 moves of one second, and openings one cell wide that pass one person a second.
const Scenario kUnitFlow{.speed = 1.0, .flow = 1, .edge = 0, .balance = true};

// A copy of each cell for each second. Doors and exits take one person in each, and floor any
// number.
class ExpandedFlow {
 public:
  ExpandedFlow(const Map& map, int seconds) : map_(map), seconds_(seconds) {}

  std::int64_t most_out() {
    std::int64_t out = 0;
    for (const Person& person : map_.people())
      for (std::int64_t left = person.count; left > 0; --left) {
        seen_.assign(std::size_t{2} * (seconds_ + 1) * map_.rows() * map_.cols(), false);
        if (!augment({person.start, 0, false})) break;
        ++out;
      }
    return out;
  }

 private:
  struct State {
    Position cell;
    int time;
    bool has_passed;
    auto operator<=>(const State&) const = default;
  };

  bool augment(State from) {
    const auto [cell, time, has_passed] = from;
    if (!map_.contains(cell) || map_.at(cell) == Cell::wall || time < 0 || time > seconds_)
      return false;
    const std::size_t index =
        ((std::size_t{1} * time * map_.rows() + cell.row) * map_.cols() + cell.col) * 2 +
        (has_passed ? 1 : 0);
    if (seen_[index]) return false;
    seen_[index] = true;
    if (has_passed && map_.at(cell) == Cell::exit) return true;
    const auto forward = [&](State to) { return augment(to) && ++flow_[{from, to}] > 0; };
    const auto back = [&](State to) {
      if (flow_[{to, from}] == 0 || !augment(to)) return false;
      --flow_[{to, from}];
      return true;
    };
    const State twin{cell, time, !has_passed};
    if (!has_passed && (map_.at(cell) == Cell::floor || flow_[{from, twin}] == 0) && forward(twin))
      return true;
    for (const auto& [down, across] : {std::pair{0, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
      const State next{
          {cell.row + down, cell.col + across}, time + (has_passed ? 1 : -1), !has_passed};
      if (has_passed ? forward(next) : back(next)) return true;
    }
    return has_passed && back(twin);
  }

  const Map& map_;
  int seconds_;
  std::vector<bool> seen_;
  std::map<std::pair<State, State>, int> flow_;
};

// Rooms of 4×4 cells, in which only the doors and exits are narrow.
Map small_network(Random& random) {
  Map map(random.between(1, 2) * 5 + 1, random.between(2, 3) * 5 + 1);
  map.georeference = Georeference{1, 1};
  for (Position cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); ++cell.col)
      if (cell.row % 5 == 0 || cell.col % 5 == 0) map.set(cell, Cell::wall);
  for (int row = 0; row + 1 < map.rows(); row += 5)
    for (int col = 0; col + 1 < map.cols(); col += 5) {
      if (row > 0) map.set({row, col + random.between(2, 3)}, Cell::door);
      if (col > 0) map.set({row + random.between(2, 3), col}, Cell::door);
      map.add_people({{.start = {row + random.between(1, 4), col + random.between(1, 4)},
                       .count = random.percent(50) ? random.between(10, 30) : 1}});
    }
  for (int left = random.between(2, 3); left > 0; --left)
    map.set(
        {random.between(0, 1) * (map.rows() - 1), random.between(0, map.cols() / 5 - 1) * 5 + 2},
        Cell::exit);
  return map;
}

TEST(Balance, ItsBoundAndItsPlanEncloseTheQuickestFlow) {
  Random random(1);
  int exact = 0;
  constexpr int kTrials = 20;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Map map = small_network(random);
    const FirePlan plan = escape_fire(map, kUnitFlow);
    ASSERT_EQ(find_fault(map, plan, kUnitFlow), std::nullopt) << trial;
    const std::int64_t people = saved_in(map, plan);
    const auto bound = static_cast<int>(std::ceil(plan.balance.value().last_lower_bound - 1e-3));
    ASSERT_LT(ExpandedFlow(map, bound - 1).most_out(), people) << trial << '\n' << picture_of(map);
    int quickest = bound;
    while (ExpandedFlow(map, quickest).most_out() < people) ++quickest;
    EXPECT_GE(last_of(plan), quickest - 1e-6) << trial;
    EXPECT_LE(last_of(plan), quickest + 6) << trial << '\n' << picture_of(map);
    EXPECT_GE(bound, quickest - 4) << trial << '\n' << picture_of(map);
    exact += last_of(plan) < quickest + 1e-6 ? 1 : 0;
  }
  EXPECT_GT(exact, kTrials / 2);
}

TEST(Balance, ItsLossesAreNearTheLeastThatAnyFlowHas) {
  Random random(2);
  for (int trial = 0; trial < 25; ++trial) {
    const Map map = small_network(random);
    const int seconds = random.between(8, 25);
    Scenario scenario = kUnitFlow;
    scenario.arrival = seconds + 0.5;
    const FirePlan plan = escape_fire(map, scenario);
    const std::int64_t most = ExpandedFlow(map, seconds).most_out();
    EXPECT_GE(plan.balance.value().most_saved, most) << trial;
    EXPECT_LE(saved_in(map, plan), most) << trial;
    EXPECT_GE(saved_in(map, plan), most - 2) << trial << '\n' << picture_of(map);
  }
}

// Other routes come of other limits, and of walls that bar a way.
TEST(Balance, NoOtherPlanBeatsItsBounds) {
  Random random(3);
  int gains = 0;
  for (int trial = 0; trial < 500; ++trial) {
    auto [map, scenario] = crowd_trial(random);
    scenario.balance = true;
    const FirePlan plan = escape_fire(map, scenario);
    const Balance& balance = plan.balance.value();
    const std::int64_t saved = saved_in(map, plan);
    ASSERT_LE(saved, balance.most_saved) << trial;
    ASSERT_FALSE(balance.last_lower_bound > last_of(plan)) << trial << '\n' << picture_of(map);
    const FirePlan hasty = escape_fire(map, scenario, {.seconds = 0});
    ASSERT_EQ(find_fault(map, hasty, scenario), std::nullopt) << trial;
    ASSERT_EQ(saved_in(map, hasty), balance.saved_unbalanced) << trial;
    ASSERT_GE(hasty.balance.value().most_saved, saved) << trial;
    ASSERT_LE(std::pair(-saved, last_of(plan)),
              std::pair(-balance.saved_unbalanced, last_of(hasty)))
        << trial;
    gains += saved > balance.saved_unbalanced || last_of(plan) < last_of(hasty) ? 1 : 0;
  }
  EXPECT_GT(gains, 100);
}

TEST(Balance, ItKeepsToAnyLimit) {
  Random random(4);
  const Map map = random_rooms(random, 3, 400);
  Scenario scenario{.moves = 16, .speed = 1.2, .flow = 1.3, .balance = true};
  const double best = last_of(escape_fire(map, scenario));
  for (const Limits& limits : {Limits{.seconds = 0}, Limits{.memory_bytes = 1000}}) {
    const FirePlan plan = escape_fire(map, scenario, limits);
    EXPECT_EQ(find_fault(map, plan, scenario), std::nullopt);
    EXPECT_LE(plan.balance.value().last_lower_bound, best);
    EXPECT_FALSE(plan.balance->optimal);
  }
}

TEST(Balance, DoorsForACrowdMatchBruteForce) {
  Random random(5);
  int more = 0;
  int proven = 0;
  constexpr int kTrials = 30;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Map map = small_network(random);
    Scenario scenario = kUnitFlow;
    scenario.door_holds = 0;
    scenario.arrival = last_of(escape_fire(map, scenario)) + random.between(1, 25) + 0.5;
    const TimedDoorPlan plan = open_doors_in_time(map, scenario);
    ASSERT_EQ(find_fault(map, plan, scenario), std::nullopt) << trial;
    std::int64_t people = 0;
    for (const Person& person : map.people()) people += person.count;
    ASSERT_EQ(saved_in(map, plan.fire), people) << trial;

    const std::vector<Position> doors = cells_of(map, Cell::door);
    auto fewest = std::ssize(doors);
    for (unsigned opened = 0; opened < 1U << doors.size(); ++opened) {
      if (std::popcount(opened) >= std::min<std::int64_t>(fewest, plan.doors.cost + 1)) continue;
      Map shut = map;
      for (std::size_t door = 0; door < doors.size(); ++door)
        if ((opened >> door & 1U) == 0) shut.set(doors[door], Cell::wall);
      if (saved_in(shut, escape_fire(shut, scenario)) == people) fewest = std::popcount(opened);
    }
    EXPECT_EQ(plan.doors.cost, fewest) << trial << '\n' << picture_of(map);
    EXPECT_LE(plan.doors.lower_bound, fewest) << trial;
    more += plan.doors.cost > plan.doors.cost_without_hazard ? 1 : 0;
    proven += plan.doors.optimal ? 1 : 0;
  }
  EXPECT_GT(more, 3);
  EXPECT_GT(proven, kTrials * 3 / 4);
}

TEST(Balance, DoorsForACrowdAreValidUnderAnyOptions) {
  Random random(6);
  for (int trial = 0; trial < 150; ++trial) {
    auto [map, scenario] = crowd_trial(random);
    if (map.count(Cell::door) > 10) continue;
    const TimedDoorPlan plan =
        open_doors_in_time(map, scenario, {.seconds = trial % 3 == 0 ? 0.0 : 60});
    ASSERT_EQ(find_fault(map, plan, scenario), std::nullopt) << trial << '\n' << picture_of(map);
  }
}

}  // namespace
}  // namespace wayout::testing
