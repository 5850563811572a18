// Openings, queues and people who differ: against plain references, and the verifier.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <vector>

#include "support/crowds.hpp"
#include "wayout/margin.hpp"
#include "wayout/verify.hpp"

namespace wayout::testing {
namespace {

const Scenario kCrowd{.moves = 16, .speed = 1.2, .flow = 1.3};

Map scaled(Map map, double cell) {
  map.georeference = Georeference{cell, cell};
  return map;
}

// A corridor at an angle from a hall in the middle to exits all round, with people in that hall.
Map corridor_at(double degrees, double width, double cell, std::int64_t people) {
  const int side = static_cast<int>(20 / cell);
  const double angle = degrees * std::numbers::pi / 180;
  Map map = scaled(Map(side, side), cell);
  for (Position at; at.row < side; ++at.row)
    for (at.col = 0; at.col < side; ++at.col) {
      const double y = (at.row + 0.5) * cell - 10;
      const double x = (at.col + 0.5) * cell - 10;
      const bool in_corridor = x * std::cos(angle) + y * std::sin(angle) > 0 &&
                               std::abs(y * std::cos(angle) - x * std::sin(angle)) < width / 2;
      if (std::hypot(x, y) > 9.5) map.set(at, Cell::exit);
      if (std::hypot(x, y) > 3 && std::hypot(x, y) < 8 && !in_corridor) map.set(at, Cell::wall);
    }
  map.add_people({{.start = {side / 2, side / 2}, .count = people}});
  return map;
}

TEST(Queues, ACorridorPassesTheSameAtAnyAngleAndCellSize) {
  constexpr std::int64_t kPeople = 3000;
  for (const double cell : {0.1, 0.25})
    for (int degrees = 0; degrees < 180; degrees += 9) {
      const Map map = corridor_at(degrees, 1.5, cell, kPeople);
      const FirePlan plan = escape_fire(map, kCrowd);
      ASSERT_EQ(find_fault(map, plan, kCrowd), std::nullopt) << degrees;
      const double width = kPeople / (last_of(plan) - 8) / 1.3 + 0.3;
      EXPECT_NEAR(width, 1.5, cell * 1.02) << degrees << "° on cells of " << cell;
    }
}

// Every cell of a slanting wall is a corner, and the gaps from those must not hinder a dense crowd.
TEST(Queues, AWideCorridorPassesADenseCrowdAtAnyAngle) {
  for (const double degrees : {0, 10, 22, 30, 63}) {
    Map map = corridor_at(degrees, 4, 0.2, 0);
    std::vector<Person> people;
    for (const Position cell : cells_of(map, Cell::floor))
      if (std::hypot(cell.row - 49.5, cell.col - 49.5) < 12) people.push_back({cell});
    map.add_people(people);
    const FirePlan plan = escape_fire(map, kCrowd);
    const double flow =
        0.45 * static_cast<double>(people.size()) / (plan.cleared[1] - plan.cleared[0]);
    EXPECT_NEAR(flow / 1.3 + 0.3, 4, 0.25) << degrees;
  }
}

TEST(Queues, AnExitPassesPeopleInTurn) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Map map = scaled(Map(random.between(2, 9), random.between(2, 9)), 1);
    map.set({0, 0}, Cell::exit);
    for (int left = random.between(2, 12); left > 0; --left)
      map.add_people(
          {{.start = {random.between(1, map.rows() - 1), random.between(0, map.cols() - 1)},
            .count = random.between(1, 9),
            .delay = random.between(0, 9) * 1.7,
            .speed = random.between(5, 15) / 10.0}});
    Scenario scenario = kCrowd;
    scenario.flow.reset();
    std::multiset<double> arrivals;
    for (std::size_t i = 0; const Escape& alone : escape_fire(map, scenario).people)
      for (std::int64_t left = map.people()[i++].count; left > 0; --left)
        arrivals.insert(alone.time);
    std::vector<double> out;
    for (const double arrival : arrivals)
      out.push_back(out.empty() ? arrival : std::max(arrival, out.back() + 1 / 0.91));
    const FirePlan plan = escape_fire(map, kCrowd);
    ASSERT_NEAR(last_of(plan), out.back(), 1e-5) << trial;
    ASSERT_NEAR(plan.cleared[0], out[(out.size() - 1) / 2], 1e-5) << trial;
  }
}

TEST(Queues, AFullRoomHoldsUpTheDoorIntoIt) {
  Map map = scaled(drawn("#########  #...#...#  #.......#  #.......E  #...#...#  #########"), 0.5);
  map.add_people({{.start = {2, 1}, .count = 200}});
  const FirePlan plan = escape_fire(map, kCrowd);
  const auto gap = std::ranges::find(plan.openings, 1, &Opening::width);
  ASSERT_NE(gap, plan.openings.end());
  // The lobby of 3 m² holds 11, and the exit passes 0.26 a second.
  EXPECT_NEAR(gap->last, last_of(plan) - 11 / 0.26, 8);
}

TEST(Queues, TheVerifierAcceptsAnyMixOfOptions) {
  Random random(2);
  int waits = 0;
  int parts = 0;
  int without_room = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    auto [map, scenario] = crowd_trial(random);
    if (random.percent(10) && !scenario.balance) scenario.max_doors = random.between(0, 3);
    const FirePlan plan = escape_fire(map, scenario);
    ASSERT_EQ(find_fault(map, plan, scenario), std::nullopt) << trial << '\n' << picture_of(map);
    for (const Escape& escape : plan.people) {
      waits += escape.waited > 0 ? 1 : 0;
      parts += escape.parts.empty() ? 0 : 1;
      without_room += escape.status == Status::no_room ? 1 : 0;
    }
  }
  EXPECT_GT(waits, 2000);
  EXPECT_GT(parts, 200);
  EXPECT_GT(without_room, 100);
}

TEST(Queues, MarkingDoorsChangesNoTime) {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const auto [map, scenario] = crowd_trial(random);
    Map unmarked = map;
    for (const Position cell : cells_of(map, Cell::door)) unmarked.set(cell, Cell::floor);
    const FirePlan plan = escape_fire(map, scenario);
    for (std::size_t i = 0; const Escape& escape : escape_fire(unmarked, scenario).people) {
      ASSERT_EQ(escape.time, plan.people[i].time) << trial;
      ASSERT_EQ(escape.deadline, plan.people[i++].deadline) << trial;
    }
  }
}

TEST(Queues, MirroringChangesTheTimeOnlyByTies) {
  Random random(4);
  const auto loads = [](const FirePlan& plan) {
    std::multiset<std::pair<double, std::int64_t>> all;
    for (const Opening& one : plan.openings)
      if (one.width <= 1.5) all.emplace(one.width, one.people);
    return all;
  };
  int without_ties = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Map map = random_rooms(random, 1, 120);
    const FirePlan plan = escape_fire(map, kCrowd);
    for (const Map& turned : {mirrored(map), transposed(map)}) {
      const FirePlan other = escape_fire(scaled(turned, 0.5), kCrowd);
      const bool is_alike = loads(other) == loads(plan);
      ASSERT_NEAR(last_of(other), last_of(plan), (is_alike ? 0.02 : 0.1) * last_of(plan)) << trial;
      without_ties += is_alike ? 1 : 0;
    }
  }
  EXPECT_GT(without_ties, 30);
}

TEST(Queues, NoDelayBelowEveryDeadlineLosesAnybody) {
  Random random(5);
  int tried = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    auto [map, scenario] = crowd_trial(random);
    scenario.balance = false;
    scenario.flow = 1.3;
    const FirePlan plan = escape_fire(map, scenario);
    double least = kNever;
    for (const Escape& escape : plan.people)
      if (escape.status != Status::walled_in) least = std::min(least, escape.deadline);
    if (least <= 0 || least == kNever) continue;
    ++tried;
    scenario.delay += least * 0.999;
    ASSERT_EQ(saved_in(map, escape_fire(map, scenario)), saved_in(map, plan)) << trial;
  }
  EXPECT_GT(tried, 100);
}

TEST(Queues, TheLeastOfAsetMinusRsetIsTheLeastDeadline) {
  Random random(6);
  int failing = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Map map = random_rooms(random, 1, 150);
    map.add_fire(cells_of(map, Cell::floor)[random.between(0, 30)]);
    Scenario scenario = kCrowd;
    scenario.fire_speed = random.between(2, 30) / 100.0;
    const MarginMap margin = margin_map(map, scenario, Field::aset_rset);
    const FirePlan plan = escape_fire(map, scenario);
    for (std::size_t i = 0; i < plan.people.size(); ++i)
      ASSERT_EQ(margin.crowd.value().people[i].status, plan.people[i].status);
    ASSERT_NEAR(margin.shortfall.value().least, std::ranges::min(margin.deadlines), 1e-6) << trial;
    failing += margin.shortfall->failing > 0 ? 1 : 0;
  }
  EXPECT_GT(failing, 50);
}

TEST(Queues, TheVerifierRejectsWhatTheModelForbids) {
  Map map = scaled(drawn("###########  #....#....E  #.........E  #....#....E  ###########"), 1);
  map.add_people({{.start = {2, 1}, .count = 200}, {.start = {2, 2}}});
  const FirePlan plan = escape_fire(map, kCrowd);
  ASSERT_EQ(find_fault(map, plan, kCrowd), std::nullopt);
  const auto has = [](const std::string& text, const char* words) {
    return text.find(words) != std::string::npos;
  };
  const auto fault_of = [&](const Map& other, const FirePlan& wrong) {
    return find_fault(other, wrong, kCrowd).value_or("no fault");
  };

  // With no jambs there is no gap, and so no queue at it.
  Map hall = scaled(
      drawn("###############  #.............E  #.............E  #.............E  ###############"),
      1);
  Scenario generous = kCrowd;
  generous.flow = 5;
  hall.add_people({{.start = {2, 1}, .count = 40}});
  const FirePlan unhindered = escape_fire(hall, generous);
  hall.set({1, 2}, Cell::wall);
  hall.set({3, 2}, Cell::wall);
  FirePlan roomless = unhindered;
  std::erase_if(roomless.queues[0].cells, [](Position cell) { return cell.col == 2; });
  EXPECT_PRED2(has, find_fault(hall, roomless, generous).value_or(""), "is 1 m wide, and cannot");

  Map narrow = map;
  narrow.set({1, 10}, Cell::wall);
  FirePlan renamed = plan;
  std::ranges::find(renamed.openings, Opening::Kind::exit, &Opening::kind)->cell = {2, 10};
  EXPECT_PRED2(has, fault_of(narrow, renamed), "it is not 3 m wide");

  FirePlan hurried = plan;
  hurried.openings.back().capacity *= 2;
  EXPECT_PRED2(has, fault_of(map, hurried), "its capacity");

  Scenario slower = kCrowd;
  slower.flow = 1.2;
  for (Opening& opening : hurried.openings) opening.capacity = 1.2 * (opening.width - 0.3);
  EXPECT_PRED2(has, find_fault(map, hurried, slower).value_or(""), "their turn");

  // They all wait at the gap itself, as if a queue took no room.
  Map spread = map;
  spread.remove_people();
  spread.add_people(std::vector(60, Person{{2, 1}}));
  FirePlan packed = escape_fire(spread, kCrowd);
  for (Escape& escape : packed.people) escape.waits = {{escape.passages[0].step, escape.waited}};
  EXPECT_PRED2(has, fault_of(spread, packed), "before there is room");

  Scenario smoky = kCrowd;
  smoky.arrival = 100.0;
  EXPECT_NE(find_fault(map, plan, smoky), std::nullopt);
}

}  // namespace
}  // namespace wayout::testing
