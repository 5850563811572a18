#include "wayout/margin.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/simd.hpp"
#include "field/field_search.hpp"
#include "fire/timed_escape.hpp"
#include "study/ensemble.hpp"
#include "study/study.hpp"
#include "support/scenarios.hpp"
#include "wayout/error.hpp"
#include "wayout/verify.hpp"

namespace wayout::testing {
namespace {

// With −7e77 for NaN, so that walls compare equal.
std::vector<double> values_of(const Raster& raster) {
  std::vector<double> values;
  for (int row = 0; row < raster.rows; ++row)
    for (int col = 0; col < raster.cols; ++col)
      values.push_back(std::isnan(raster.at(row, col)) ? -7e77 : raster.at(row, col));
  return values;
}

auto members_of(const MarginSummary& sum) {
  return std::tuple(sum.never_cut_off, sum.cut_off, sum.too_late, sum.walled_in, sum.first_cut_off,
                    sum.last_cut_off, sum.last_arrival);
}

Map measured(std::string_view picture, double cell_size = 1) {
  Map map = drawn(picture);
  map.georeference = Georeference{cell_size, cell_size};
  return map;
}

Escape first_escape(const Map& map, const Scenario& scenario) {
  return escape_fire(map, scenario).people.at(0);
}

TEST(Margin, SummaryKeepsTheFourKindsApart) {
  const Scenario scenario{.arrival = Raster::of<float>(1, 7, {NAN, NAN, 5, NAN, 0, 9, 12}),
                          .arrival_unit = TimeUnit::tick};
  const MarginMap margin = margin_map(drawn("E....#."), scenario);
  EXPECT_EQ(values_of(margin.values), (std::vector{kNever, kNever, 5., 4., 0., -7e77, -kNever}));
  EXPECT_EQ(members_of(margin.summary), members_of({2, 2, 1, 1, 4, 5, 12}));
}

TEST(Margin, BothEnginesAgreeOnPlainMaps) {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Map map = random_trial(random, 20).map;
    for (const Field field : {Field::deadline, Field::lead, Field::arrival}) {
      const MarginMap by_ticks = margin_map(map, {}, field);
      const MarginMap by_times = study::margin_by_times({map, {}}, field, {});
      ASSERT_EQ(values_of(by_ticks.values), values_of(by_times.values)) << picture_of(map);
      ASSERT_EQ(members_of(by_ticks.summary), members_of(by_times.summary)) << picture_of(map);
    }
    const FirePlan by_ticks = escape_fire(map);
    const FirePlan by_times = fire::escape_by_times({map, {}}, {});
    ASSERT_EQ(find_fault(map, by_times), std::nullopt);
    for (std::size_t i = 0; i < map.people().size(); ++i)
      ASSERT_EQ(by_ticks.people[i].time, by_times.people[i].time) << picture_of(map);
  }
}

TEST(Margin, EverySimdTargetGivesTheSameBits) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const Trial trial = random_trial(random, 40);
    const auto best = values_of(margin_map(trial.map, trial.scenario).values);
    for (const std::int64_t target : simd::targets()) {
      simd::force(target);
      EXPECT_EQ(values_of(margin_map(trial.map, trial.scenario).values), best) << seed;
    }
    simd::force(0);
  }
}

TEST(Margin, MapsOfSeveralBandsMatchTheRules) {
  Random random(1);
  Map map = random_map(random, {.rows = 600, .cols = 90, .wall_percent = 10, .exits = 30});
  map.georeference = Georeference{};
  std::vector<float> speeds(std::size_t{600} * 90);
  std::vector<float> arrivals(speeds.size());
  for (float& speed : speeds) speed = static_cast<float>(random.between(1, 99)) / 50;
  for (float& time : arrivals) time = static_cast<float>(random.between(900, 999));
  const Scenario scenario{.moves = 8,
                          .arrival = Raster::of(600, 90, arrivals),
                          .arrival_unit = TimeUnit::second,
                          .speed = Raster::of(600, 90, speeds)};
  const Raster deadlines = margin_map(map, scenario).values;
  const verify::Timetable times(map, scenario);
  times.board().for_each_cell([&](Position cell) {
    if (times.deadline(cell) == -kNever) return;
    ASSERT_NEAR(deadlines.at(cell.row, cell.col), times.deadline(cell), 1e-6);
  });
}

TEST(Margin, AStepMayTakeLongerOneWayThanTheOther) {
  const field::Terrain terrain{{7, 7, 8}, {.half_step = {10, 11, 12, 13, 14, 15, 16, 17}}};
  const Limits limits;
  field::ProgressMeter progress(limits, 1);
  std::vector<double> field(terrain.size(), -kNever);
  field::FieldSearch search(terrain, field, progress);
  search.seed({3, 3}, 0);
  search.run();
  for (int move = 0; move < 8; ++move)
    EXPECT_EQ(field[terrain.index(field::moved({3, 3}, field::reverse(move)))],
              -2 * terrain.costs.half_step[move]);
}

TEST(Margin, ReportsProgressAndStopsWhenAsked) {
  Map map(400, 400);
  map.add_fire({0, 0});
  map.add_person({200, 200});
  std::vector<double> fractions;
  Limits limits{.on_progress = [&](const Progress& now) { fractions.push_back(now.fraction); }};
  EXPECT_EQ(escape_fire(map, {.moves = 8}, limits).people[0].status, Status::escapes);
  EXPECT_GT(fractions.size(), 6U);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1);
  limits.should_stop = [asked = 0]() mutable { return ++asked == 2; };
  try {
    (void)margin_map(map, {.moves = 8}, Field::deadline, limits);
    ADD_FAILURE() << "it ran to the end";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::interrupted);
  }
}

TEST(Hazard, ADiagonalLineOfWallOrFireCannotBeSlippedThrough) {
  EXPECT_EQ(first_escape(drawn("@.# .#. #.E"), {.moves = 8}).status, Status::walled_in);
  const Scenario burnt{.moves = 8,
                       .arrival = Raster::of<float>(2, 2, {NAN, 0, 0, NAN}),
                       .arrival_unit = TimeUnit::tick};
  EXPECT_EQ(first_escape(drawn("@. .E"), burnt).status, Status::too_late);
}

TEST(Hazard, TheEarliestSafeRouteMayBeADetour) {
  const Scenario scenario{.arrival = Raster::of<float>(2, 3, {NAN, 1, NAN, NAN, 7, NAN}),
                          .arrival_unit = TimeUnit::tick};
  const Escape escape = first_escape(drawn("@.E ..."), scenario);
  EXPECT_EQ(escape.route, (Route{{0, 0}, {1, 0}, {1, 1}, {1, 2}, {0, 2}}));
  EXPECT_EQ(escape.deadline, 5);
  EXPECT_EQ(escape.deadline_cell, (Position{1, 1}));
}

TEST(Hazard, ATieOnPaperIsATie) {
  EXPECT_EQ(first_escape(measured("@..E", 0.1), {.arrival = 0.3, .speed = 1.0}).deadline, 0);
  EXPECT_EQ(first_escape(measured("@......E"), {.arrival = 5.0, .speed = 1.4}).deadline, 0);
  EXPECT_EQ(first_escape(drawn("@E..F"), {.fire_speed = 3}).deadline, 0);
  // Three diagonal steps against the fire's one, at a third of the speed.
  Map map(5, 5);
  map.add_person({0, 0});
  map.set({3, 3}, Cell::exit);
  map.add_fire({4, 4});
  EXPECT_EQ(first_escape(map, {.moves = 8, .fire_speed = 1.0 / 3}).deadline, 0);
}

TEST(Hazard, TinyAndHugeNumbersKeepTheirDigits) {
  for (const double speed : {1e-50, 1e-12, 1e-3, 1e3, 1e12, 1e50})
    for (const double arrival : {0.125, 1e6, 3e38, 1e55}) {
      const Escape escape = first_escape(measured("@..E"), {.arrival = arrival, .speed = speed});
      const double walk = 3 / speed;
      EXPECT_NEAR(escape.deadline, arrival - walk, 1e-7 * (arrival + walk));
      EXPECT_EQ(escape.status == Status::escapes, walk < arrival);
      if (walk >= arrival) continue;
      EXPECT_NEAR(escape.time, walk, 1e-7 * walk);
    }
}

TEST(Hazard, AHugeArrivalSpoilsNoOtherCell) {
  const Scenario scenario{.moves = 8,
                          .arrival = Raster::of<float>(1, 5, {NAN, 4.5, NAN, NAN, 3e38F}),
                          .arrival_unit = TimeUnit::tick};
  const FirePlan plan = escape_fire(drawn("@.@.E"), scenario);
  EXPECT_EQ(plan.people[0].deadline, 3.5);
  EXPECT_EQ(plan.people[1].deadline_cell, (Position{0, 4}));
  EXPECT_EQ(plan.people[1].time, 2);
}

TEST(Hazard, UnitsChangeNoAnswer) {
  Map in_feet = measured("@... ...E", 100);
  in_feet.georeference->metres_per_unit = 0.3048;
  const Escape first = first_escape(
      in_feet, {.moves = 8, .arrival = 0.5, .arrival_unit = TimeUnit::hour, .speed = 1.2});
  const Escape second =
      first_escape(measured("@... ...E", 30.48), {.moves = 8, .arrival = 1800.0, .speed = 1.2});
  EXPECT_NEAR(first.deadline, 1800 - 25.4 * (2 + std::sqrt(2)), 1e-8);
  EXPECT_NEAR(first.deadline, second.deadline, 1e-8);
}

TEST(Hazard, ReachesSomebodyJustBesideItByABuffer) {
  Scenario scenario{.arrival = Raster::of<float>(1, 4, {3, NAN, NAN, NAN}),
                    .arrival_unit = TimeUnit::tick};
  const Map map = measured(".@@E");
  EXPECT_EQ(first_escape(map, scenario).deadline, kNever);
  scenario.buffer = 1;
  EXPECT_EQ(first_escape(map, scenario).deadline, 3);
}

TEST(Hazard, RefusesAScenarioThatMakesNoSense) {
  const auto refuses = [](const Map& map, const Scenario& scenario, const char* words) {
    try {
      (void)margin_map(map, scenario);
      ADD_FAILURE() << words;
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
    }
  };
  const Map map = measured("@F");
  const Raster good = Raster::of<float>(1, 2, {1, 2});
  const auto with_second = [](double value) { return Raster::of<double>(1, 2, {1, value}); };
  refuses(map, {.moves = 6}, "give 4, 8 or 16");
  refuses(map, {.delay = -1}, "delay is -1");
  refuses(map, {.safety = NAN}, "safety is nan");
  refuses(map, {.buffer = kNever}, "buffer is inf");
  refuses(map, {.fire_speed = -1}, "from 0 to");
  refuses(map, {.speed = 0.0}, "above zero");
  refuses(map, {.speed = 1.0}, "add fire_speed");
  refuses(map, {.fire_speed = 1, .arrival = 5.0}, "leave out one");
  refuses(map, {.arrival = good}, "add arrival_unit");
  refuses(map, {.arrival_unit = TimeUnit::tick}, "no arrival times");
  refuses(map, {.arrival = good, .arrival_unit = TimeUnit::hour}, "need a walking speed");
  refuses(map, {.arrival = good, .arrival_unit = TimeUnit::tick, .speed = 1.0}, "no length");
  refuses(map, {.arrival = with_second(-kNever), .arrival_unit = TimeUnit::tick}, "at 0,1 is -inf");
  refuses(map, {.arrival = 5.0, .speed = with_second(-2)}, "speed at 0,1 is -2");
  refuses(map, {.arrival = 5.0, .speed = with_second(kNever)}, "speed at 0,1 is inf");
  refuses(map, {.speed = Raster::of<float>(2, 1, {1, 1})}, "has 2×1 cells");
  refuses(map, {.speed = Raster::of<float>(1, 2, {1})}, "1 value");
  refuses(drawn("@."), {.speed = 1.0}, "add cell_size");
  refuses(drawn("@."), {.buffer = 1}, "add cell_size");
}

TEST(Ensemble, GivesTheWorstDeadlineAndTheShareInAnyOrder) {
  const auto run = [](double arrival) { return margin_map(drawn("E..#"), {.arrival = arrival}); };
  study::Ensemble in_turn;
  for (const double arrival : {9.0, 1.5, kNever, 1.0}) in_turn.add(run(arrival));
  EXPECT_EQ(values_of(in_turn.worst().values), (std::vector{1., 0., -1., -7e77}));
  EXPECT_EQ(values_of(in_turn.share()), (std::vector{1., 0.75, 0.5, -7e77}));
  EXPECT_EQ(members_of(in_turn.worst().summary), members_of({0, 1, 2, 0, 1, 1, 9}));

  study::Ensemble first;
  study::Ensemble second;
  for (const double arrival : {1.0, 9.0}) first.add(run(arrival));
  for (const double arrival : {kNever, 1.5}) second.add(run(arrival));
  study::Ensemble merged;
  for (const study::Ensemble* part : {&second, &first})
    merged.merge(study::Ensemble(part->state()));
  merged.merge(study::Ensemble());
  EXPECT_EQ(values_of(merged.worst().values), values_of(in_turn.worst().values));
  EXPECT_EQ(values_of(merged.share()), values_of(in_turn.share()));

  EXPECT_THROW(merged.add(margin_map(drawn("E."))), Error);
  EXPECT_THROW(merged.add(margin_map(drawn("E..#"), {}, Field::lead)), Error);
  EXPECT_EQ(merged.runs(), 4U);
  EXPECT_THROW((void)study::Ensemble().share(), Error);
  EXPECT_THROW(study::Ensemble({.rows = 1, .cols = 1, .runs = 1}), Error);
}

}  // namespace
}  // namespace wayout::testing
