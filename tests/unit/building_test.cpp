// Random buildings, held to a plain reference for stairs.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "support/maps.hpp"
#include "wayout/wayout.hpp"

namespace wayout::testing {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

using Times = std::map<Position, double>;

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

TEST(Building, FloorsStayApart) {
  Map map = Map::of_floors(std::vector{Map(2, 2), Map(2, 2)});
  EXPECT_THROW(map.set({2, 0}, Cell::floor), Error);
  EXPECT_THROW(static_cast<void>(Map::of_floors(std::vector{Map(2, 2), Map(2, 3)})), Error);
}

}  // namespace
}  // namespace wayout::testing
