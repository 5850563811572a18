// Random buildings, held to a plain reference for stairs and queues.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "support/maps.hpp"
#include "wayout/wayout.hpp"

namespace wayout::testing {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

using Times = std::map<Position, double>;

Map random_building(Random& random, int door_percent, int people, int fires) {
  const int rows = random.between(2, 7);
  const int cols = random.between(2, 11);
  const bool has_exits = random.percent(75);
  std::vector<Map> floors;
  for (int left = random.between(2, 4); left > 0; --left) {
    Map& floor = floors.emplace_back(random_map(
        random, {.rows = rows,
                 .cols = cols,
                 .wall_percent = 20,
                 .door_percent = door_percent,
                 .people = random.between(0, people),
                 .fires = random.percent(30) ? fires : 0,
                 .exits = has_exits && random.percent(floors.empty() ? 90 : 15) ? 1 : 0}));
    for (const Position cell : cells_of(floor, Cell::floor))
      if (random.percent(12))
        (random.percent(50) ? floor.stairs.up : floor.stairs.down).push_back(cell);
  }
  return Map::of_floors(floors);
}

bool is_open(const Map& map, Position cell) {
  return map.contains(cell) && map.at(cell) != Cell::wall;
}

// The cells one step away, each with the step's time.
Times steps_from(const Map& map, Position cell, double stair_time) {
  const auto [row, col] = cell;
  const int pitch = map.floor_rows() + 1;
  const auto marked = [](const std::vector<Position>& marks, Position one) {
    return std::ranges::count(marks, one) > 0;
  };
  Times steps{{{row - 1, col}, 1}, {{row + 1, col}, 1}, {{row, col - 1}, 1}, {{row, col + 1}, 1}};
  if (marked(map.stairs.up, cell) || marked(map.stairs.down, {row + pitch, col}))
    steps[{row + pitch, col}] = stair_time;
  if (marked(map.stairs.down, cell) || marked(map.stairs.up, {row - pitch, col}))
    steps[{row - pitch, col}] = stair_time;
  std::erase_if(steps, [&](const auto& step) { return !is_open(map, step.first); });
  return steps;
}

// The earliest time at each cell that can be reached before it is lost.
Times spread(const Map& map, const std::vector<Position>& starts, double stair_time,
             const Times& lost) {
  Times times;
  std::set<std::pair<double, Position>> pending;
  for (const Position start : starts) pending.emplace(0, start);
  while (!pending.empty()) {
    const auto [time, cell] = pending.extract(pending.begin()).value();
    if ((lost.contains(cell) && time >= lost.at(cell)) || !times.emplace(cell, time).second)
      continue;
    for (const auto& [next, step] : steps_from(map, cell, stair_time))
      pending.emplace(time + step, next);
  }
  return times;
}

double time_out(const Map& map, Position start, double stair_time, const Times& lost) {
  double best = kEndless;
  for (const auto& [cell, time] : spread(map, {start}, stair_time, lost)) {
    const int last = map.floor_rows() - 1;
    const bool at_edge =
        cell.row == 0 || cell.row == last || cell.col == 0 || cell.col == map.cols() - 1;
    if (map.at(cell) == Cell::exit) best = std::min(best, time);
    if (map.border_is_way_out() && cell.row <= last && at_edge) best = std::min(best, time + 1);
  }
  return best;
}

TEST(Building, EscapesMatchAPlainSearch) {
  Random random(1);
  int climbs = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Map map = random_building(random, 5, 2, 1);
    Scenario scenario;
    if (random.percent(60)) scenario.stair_time = random.between(0, 12) / 2.0;
    const double stair_time = scenario.stair_time.value_or(1);
    const Times ignition = spread(map, map.fires(), 1, {});
    const FirePlan plan = escape_fire(map, scenario);
    const MarginMap walks = margin_map(map, scenario, Field::travel_time);
    ASSERT_EQ(find_fault(map, plan, scenario), std::nullopt) << trial;
    for (const Escape& escape : plan.people) {
      const double time = escape.status == Status::escapes ? escape.time : kEndless;
      ASSERT_EQ(time, time_out(map, escape.start, stair_time, ignition)) << trial;
      ASSERT_EQ(walks.values.at(escape.start.row, escape.start.col),
                time_out(map, escape.start, stair_time, {}))
          << trial;
      if (time < kEndless && map.floor_of(escape.start) != map.floor_of(escape.route.back()))
        ++climbs;
    }
  }
  EXPECT_GT(climbs, 200);
}

// Over every set of doors: the fewest that let out all who could get out with every door open.
int fewest_doors(const Map& map, const Times& ignition) {
  const std::vector<Position> doors = cells_of(map, Cell::door);
  const auto saved = [&](unsigned opened) {
    Times lost = ignition;
    for (std::size_t door = 0; door < doors.size(); ++door)
      if ((opened >> door & 1U) == 0) lost[doors[door]] = 0;
    return std::ranges::count_if(map.people(), [&](const Person& one) {
      return time_out(map, one.start, 1, lost) < kEndless;
    });
  };
  const auto most = saved(~0U);
  int fewest = static_cast<int>(doors.size());
  for (unsigned opened = 0; opened < 1U << doors.size(); ++opened)
    if (std::popcount(opened) < fewest && saved(opened) == most) fewest = std::popcount(opened);
  return fewest;
}

TEST(Building, DoorsMatchBruteForce) {
  Random random(2);
  std::int64_t opened = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Map map = random_building(random, 20, 2, 1);
    if (map.count(Cell::door) > 8 || map.people().empty()) continue;
    const DoorPlan plan = open_doors(map);
    ASSERT_EQ(find_fault(map, plan), std::nullopt) << trial;
    ASSERT_EQ(plan.cost, fewest_doors(map, {})) << trial;
    const TimedDoorPlan timed = open_doors_in_time(map, {});
    ASSERT_EQ(find_fault(map, timed, {}), std::nullopt) << trial;
    ASSERT_EQ(timed.doors.cost, fewest_doors(map, spread(map, map.fires(), 1, {}))) << trial;
    opened += plan.cost;
  }
  EXPECT_GT(opened, 30);
}

// The first cell of the opening that holds `cell`, or 0,-1.
Position opening_of(const Map& map, Position cell) {
  const auto kind = [&](Position one) {
    const int pitch = map.floor_rows() + 1;
    if (map.at(one) != Cell::floor) return static_cast<int>(map.at(one));
    if (std::ranges::count(map.stairs.up, one) > 0 && is_open(map, {one.row + pitch, one.col}))
      return -1;
    return std::ranges::count(map.stairs.down, one) > 0 && is_open(map, {one.row - pitch, one.col})
               ? -2
               : 0;
  };
  if (kind(cell) == 0) return {0, -1};
  std::set<Position> patch{cell};
  for (std::size_t size = 0; std::exchange(size, patch.size()) != patch.size();)
    for (const Position one : std::set(patch))
      for (const auto& [next, step] : steps_from(map, one, 0))
        if (step == 1 && kind(next) == kind(cell)) patch.insert(next);
  return *patch.begin();
}

// Moves whoever is earliest by one step, until all are out or overtaken. Steps take a second.
std::vector<double> queued_times(const Map& map, const FirePlan& free, const Times& headways,
                                 const Times& ignition) {
  const auto burns = [&](Position cell, double time) {
    return ignition.contains(cell) && time >= ignition.at(cell);
  };
  std::vector<double> times(free.people.size(), kEndless);
  std::set<std::tuple<double, std::size_t, std::size_t>> pending;
  for (std::size_t person = 0; person < times.size(); ++person)
    if (!free.people[person].route.empty()) pending.emplace(0, person, 0);
  Times free_from;
  while (!pending.empty()) {
    auto [time, person, step] = pending.extract(pending.begin()).value();
    const Route& route = free.people[person].route;
    const Position opening = opening_of(map, route[step]);
    const bool enters =
        opening.col >= 0 && (step == 0 || opening != opening_of(map, route[step - 1]));
    if (enters) time = std::max(time, free_from[opening]);
    if (burns(route[step], time) || (step > 0 && burns(route[step - 1], time - 1))) continue;
    if (enters) free_from[opening] = time + headways.at(opening);
    if (step + 1 < route.size()) {
      pending.emplace(time + 1, person, step + 1);
    } else {
      times[person] = time + (map.at(route[step]) == Cell::exit ? 0 : 1);
    }
  }
  return times;
}

TEST(Building, QueuesMatchAStepByStepSimulation) {
  Random random(3);
  int waits = 0;
  int overtaken = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Map map = random_building(random, 8, 9, 1);
    map.georeference.emplace();
    Scenario scenario{.fire_speed = 0.25, .speed = 1.0, .stair_time = 1};
    const FirePlan free = escape_fire(map, scenario);
    scenario.flow = 0.437;
    const FirePlan plan = escape_fire(map, scenario);
    ASSERT_EQ(find_fault(map, plan, scenario), std::nullopt) << trial;

    Times headways;  // On a binary grid, so that equal sums are equal in any order.
    for (const Opening& opening : plan.openings)
      headways[opening.cell] = std::ldexp(std::round(std::ldexp(1 / opening.capacity, 30)), -30);
    Times ignition = spread(map, map.fires(), 1, {});
    for (auto& [cell, time] : ignition) time *= 4;
    const std::vector<double> times = queued_times(map, free, headways, ignition);
    for (std::size_t i = 0; i < times.size(); ++i) {
      const Escape& escape = plan.people[i];
      ASSERT_EQ(escape.status == Status::escapes, times[i] < kEndless) << trial;
      ASSERT_NEAR(escape.time, times[i] < kEndless ? times[i] : 0, 1e-5) << trial;
      waits += escape.waited > 0 ? 1 : 0;
      overtaken += escape.attempt.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(waits, 500);
  EXPECT_GT(overtaken, 50);
}

TEST(Building, TheVerifierAcceptsQueuesUnderAnyOptions) {
  Random random(4);
  for (int trial = 0; trial < 400; ++trial) {
    Map map = random_building(random, 25, 9, 1);
    map.georeference = Georeference{0.7, 0.9};
    Scenario scenario{.moves = 4 << random.between(0, 2),
                      .fire_speed = 0.31,
                      .speed = 1.27,
                      .buffer = random.percent(20) ? 1.0 : 0,
                      .delay = random.between(0, 2) * 0.83,
                      .safety = random.between(0, 1) * 0.41,
                      .until_safe = random.percent(15)};
    scenario.flow = 1.3;
    if (random.percent(50)) scenario.stair_time = 3.7;
    if (random.percent(20)) scenario.max_doors = random.between(0, 3);
    ASSERT_EQ(find_fault(map, escape_fire(map, scenario), scenario), std::nullopt) << trial;
  }
}

TEST(Building, TheVerifierRejectsAJumpedQueueAndAClimbWithoutStairs) {
  std::vector floors{drawn("E..."), drawn("@@@.")};
  floors[1].stairs.down = {{0, 3}};
  Map map = Map::of_floors(floors);
  map.georeference.emplace();
  Scenario scenario{.speed = 1.0};
  const FirePlan free = escape_fire(map, scenario);
  scenario.flow = 0.5;
  const FirePlan plan = escape_fire(map, scenario);
  ASSERT_EQ(find_fault(map, plan, scenario), std::nullopt);

  FirePlan jumped = plan;
  jumped.people[0] = free.people[0];
  EXPECT_NE(find_fault(map, jumped, scenario), std::nullopt);
  FirePlan too_wide = plan;
  too_wide.openings[0].capacity *= 2;
  EXPECT_NE(find_fault(map, too_wide, scenario), std::nullopt);
  map.stairs.down = {{2, 2}};
  EXPECT_NE(find_fault(map, plan, scenario), std::nullopt);
}

TEST(Building, FloorsStayApart) {
  Map map = Map::of_floors(std::vector{Map(2, 2), Map(2, 2)});
  EXPECT_THROW(map.set({2, 0}, Cell::floor), Error);
  EXPECT_THROW(static_cast<void>(Map::of_floors(std::vector{Map(2, 2), Map(2, 3)})), Error);
}

}  // namespace
}  // namespace wayout::testing
