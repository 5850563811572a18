// Slope, knight steps, and the fields beyond the deadline, against the rules and against second
// runs.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "field/terrain.hpp"
#include "support/scenarios.hpp"
#include "support/targets.hpp"
#include "wayout/margin.hpp"
#include "wayout/verify.hpp"

namespace wayout::testing {
namespace {

template <typename Visit>
void for_open_cells(const Raster& values, Visit visit) {
  for (Position cell; cell.row < values.rows; ++cell.row)
    for (cell.col = 0; cell.col < values.cols; ++cell.col)
      if (const double value = values.at(cell.row, cell.col); !std::isnan(value))
        visit(cell, value);
}

std::vector<double> open_values(const Raster& raster) {
  std::vector<double> values;
  for_open_cells(raster, [&](Position /*cell*/, double value) { values.push_back(value); });
  return values;
}

// Puts a second floor on the map, and drops the rasters, which no longer fit.
void add_floor(Trial& trial, Random& random) {
  const Map upper = random_map(random, {trial.map.rows(), trial.map.cols(), 20, 5, 2, 1, 0});
  trial.map = Map::of_floors(std::vector{trial.map, upper});
  for (const Position cell : cells_of(trial.map, Cell::floor))
    if (trial.map.floor_of(cell) == 0 && random.percent(8)) trial.map.stairs.up.push_back(cell);
  trial.scenario = {.moves = trial.scenario.moves, .fire_speed = 0.613, .speed = 1.07};
  if (random.percent(50)) trial.scenario.stair_time = 3.3;
}

template <typename Check>
void for_random_trials(int count, int side, Check check) {
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    Trial trial = random_trial(random, side);
    if (random.percent(15)) add_floor(trial, random);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + picture_of(trial.map));
    check(trial, random);
  }
}

Map in_metres(std::string_view picture, double cell_size = 1) {
  Map map = drawn(picture);
  map.georeference = Georeference{cell_size, cell_size};
  return map;
}

TEST(Slope, TheExponentialIsCloseAndItsBitsArePinned) {
  for (int i = -20; i <= 12'800; ++i)
    ASSERT_NEAR(field::exponential(i / 100.0) / std::exp(i / 100.0), 1, 2e-11) << i;
  EXPECT_EQ(field::exponential(0), 1);
  constexpr double kByTheCompiler = field::exponential(0.35);
  const volatile double at_run_time = 0.35;
  EXPECT_EQ(field::exponential(at_run_time), kByTheCompiler);
}

TEST(Slope, UphillDiffersFromDownhill) {
  const auto time = [](float rise, SlopeModel model, LengthUnit unit = LengthUnit::metre) {
    const Scenario scenario{.speed = 1.0,
                            .elevation = Raster::of<float>(1, 2, {0, rise}),
                            .elevation_unit = unit,
                            .slope_model = model};
    return escape_fire(in_metres("@E", 10), scenario).people[0].time;
  };
  EXPECT_NEAR(time(1, SlopeModel::tobler), 10 * std::exp(0.35), 1e-6);
  EXPECT_NEAR(time(-1, SlopeModel::tobler), 10, 1e-6);
  EXPECT_NEAR(time(-0.5, SlopeModel::tobler), 10 * std::exp(-0.175), 1e-6);
  EXPECT_NEAR(time(1, SlopeModel::langmuir), 10 + 6 / 0.72, 1e-6);
  EXPECT_NEAR(time(-2, SlopeModel::langmuir), 10 - 2 * 1.9998 / 0.72, 1e-6);
  EXPECT_NEAR(time(-3, SlopeModel::langmuir), 10 + 3 * 1.9998 / 0.72, 1e-6);
  EXPECT_NEAR(time(1, SlopeModel::langmuir, LengthUnit::foot), 10 + 0.3048 * 6 / 0.72, 1e-6);
}

TEST(Slope, ACliffIsSlowButNoWall) {
  const Scenario scenario{.speed = 1.0, .elevation = Raster::of<float>(1, 3, {0, -32768, 0})};
  const Map map = in_metres("@.E");
  const FirePlan plan = escape_fire(map, scenario);
  EXPECT_GT(plan.people[0].time, 1e50);
  EXPECT_EQ(find_fault(map, plan, scenario), std::nullopt);
}

TEST(Slope, LevelGroundChangesNothing) {
  for_random_trials(200, 14, [](Trial& trial, Random& random) {
    Scenario& scenario = trial.scenario;
    scenario.elevation = {};
    scenario.elevation_unit.reset();
    scenario.slope_model.reset();
    if (scenario.speed.index() == 0) return;  // whole ticks make a safe tie worth a tick
    const auto without = open_values(margin_map(trial.map, scenario).values);
    const std::vector<float> level(std::size_t{1} * trial.map.rows() * trial.map.cols(), 812.5);
    scenario.elevation = Raster::of(trial.map.rows(), trial.map.cols(), level);
    if (random.percent(50)) scenario.slope_model = SlopeModel::langmuir;
    EXPECT_EQ(open_values(margin_map(trial.map, scenario).values), without);
  });
}

TEST(Slope, TheMapsFiresIgnoreIt) {
  const Scenario scenario{
      .fire_speed = 1, .speed = 2.0, .elevation = Raster::of<float>(1, 4, {0, 5, 0, 9})};
  EXPECT_EQ(open_values(margin_map(in_metres("F..E"), scenario, Field::arrival).values),
            (std::vector<double>{0, 1, 2, 3}));
}

TEST(KnightStep, NeverJumpsAWallOrALineOfFire) {
  constexpr int kSide = 12;
  // A straight line and a diagonal one, each one cell thick.
  for (const int lean : {0, 1}) {
    const auto line = [lean](int row) { return lean == 0 ? kSide / 2 : row; };
    Map open(kSide, kSide);
    open.set({1, kSide - 2}, Cell::exit);
    open.add_person({kSide - 2, 1});
    Map walled = open;
    std::vector<float> arrivals(std::size_t{kSide} * kSide, NAN);
    for (int row = 0; row < kSide; ++row) {
      walled.set({row, line(row)}, Cell::wall);
      arrivals[row * kSide + line(row)] = 0;
    }
    const Scenario burning{
        .moves = 16, .arrival = Raster::of(kSide, kSide, arrivals), .arrival_unit = TimeUnit::tick};
    on_every_target([&] {
      EXPECT_EQ(escape_fire(walled, {.moves = 16}).people[0].status, Status::walled_in);
      EXPECT_EQ(escape_fire(open, burning).people[0].status, Status::too_late);
    });
  }
}

TEST(KnightStep, KeepsDistancesWithinThreeInAHundred) {
  Map map(41, 41);
  map.georeference = Georeference{};
  map.set({20, 20}, Cell::exit);
  for_open_cells(margin_map(map, {.moves = 16}, Field::distance).values,
                 [](Position cell, double metres) {
                   const double straight = std::hypot(cell.row - 20, cell.col - 20);
                   EXPECT_GE(metres, straight - 1e-6);
                   EXPECT_LE(metres, straight * 1.028);
                 });
}

// The maps are wide enough for most cells to take the vector kernel.
TEST(Kernel, MatchesTheRulesOnEveryTarget) {
  for_random_trials(120, 30, [](const Trial& trial, Random& /*random*/) {
    const verify::Timetable times(trial.map, trial.scenario);
    const Raster deadlines = margin_map(trial.map, trial.scenario).values;
    for_open_cells(deadlines, [&](Position cell, double deadline) {
      if (deadline == times.deadline(cell)) return;
      ASSERT_NEAR(deadline, times.deadline(cell), 1e-6 * (1 + std::abs(deadline)));
    });
    const auto walks =
        open_values(margin_map(trial.map, trial.scenario, Field::travel_time).values);
    on_every_target([&] {
      EXPECT_EQ(open_values(margin_map(trial.map, trial.scenario, Field::travel_time).values),
                walks);
    });
  });
}

TEST(Distance, IsTheWalkAtOneMetreASecondOnLevelGround) {
  for_random_trials(150, 12, [](Trial& trial, Random& /*random*/) {
    trial.scenario.safe_ground = false;
    const Raster metres = margin_map(trial.map, trial.scenario, Field::distance).values;
    std::vector<double> speeds(std::size_t{1} * metres.rows * metres.cols);
    for_open_cells(metres,
                   [&](Position cell, double) { speeds[cell.row * metres.cols + cell.col] = 1; });
    Scenario plain{.moves = trial.scenario.moves, .fire_speed = 1};
    plain.speed = Raster::of(metres.rows, metres.cols, speeds);
    plain.door_holds = trial.scenario.door_holds;
    plain.stair_time = trial.scenario.stair_length;
    const Raster walks = margin_map(trial.map, plain, Field::travel_time).values;
    for_open_cells(metres, [&](Position cell, double distance) {
      if (distance == walks.at(cell.row, cell.col)) return;
      ASSERT_NEAR(distance, walks.at(cell.row, cell.col), 1e-6);
    });
  });
}

TEST(SpeedNeeded, IsTheSlowestStepThatTheRulesLetOut) {
  int classes_seen = 0;
  for_random_trials(200, 10, [&](Trial& trial, Random& /*random*/) {
    Scenario& scenario = trial.scenario;
    if (scenario.speed.index() == 0) return;
    scenario.speed_steps = {2.3, 0.17, 0.71};
    const Raster needed = margin_map(trial.map, scenario, Field::speed_needed).values;
    for (const double step : scenario.speed_steps) {
      Scenario at_step = scenario;
      at_step.speed = step;
      if (const Raster* const speeds = std::get_if<Raster>(&scenario.speed)) {
        std::vector<double> scaled(std::size_t{1} * speeds->rows * speeds->cols);
        double fastest = 1e-9;
        for_open_cells(*speeds,
                       [&](Position, double speed) { fastest = std::max(fastest, speed); });
        for_open_cells(*speeds, [&](Position cell, double speed) {
          scaled[cell.row * speeds->cols + cell.col] = speed * step / fastest;
        });
        at_step.speed = Raster::of(speeds->rows, speeds->cols, scaled);
      }
      const verify::Timetable times(trial.map, at_step);
      for_open_cells(needed, [&](Position cell, double speed) {
        EXPECT_EQ(speed <= step, times.deadline(cell) > 0);
        classes_seen += speed == 0.71 ? 1 : 0;
      });
    }
  });
  EXPECT_GT(classes_seen, 100);
}

TEST(Saves, EqualsASecondRunWithThatExit) {
  double saved_in_all = 0;
  for_random_trials(150, 9, [&](Trial& trial, Random& random) {
    Map& map = trial.map;
    map.rules.exits_burn = true;
    map.rules.tie_is_safe_at_exit = false;
    std::vector<Person> crowd;
    for (const Position cell : cells_of(map, Cell::floor))
      for (int i = random.between(-1, 2); i > 0; --i)
        crowd.push_back({.start = cell, .count = random.between(1, 5)});
    map.add_people(crowd);
    const Raster before = margin_map(map, trial.scenario).values;
    const Raster saves = margin_map(map, trial.scenario, Field::saves).values;
    for_open_cells(saves, [&](Position site, double saved) {
      if (map.at(site) == Cell::door && trial.scenario.door_holds) return;  // that moves the fire
      Map sheltered = map;
      sheltered.set(site, Cell::exit);
      const Raster after = margin_map(sheltered, trial.scenario).values;
      std::int64_t people = 0;
      for (const Person& person : map.people()) {
        const auto [row, col] = person.start;
        if (!(before.at(row, col) > 0) && after.at(row, col) > 0) people += person.count;
      }
      EXPECT_EQ(saved, people) << site.row << ',' << site.col;
      saved_in_all += saved;
    });
    on_every_target([&] {
      EXPECT_EQ(open_values(margin_map(map, trial.scenario, Field::saves, {.threads = 1}).values),
                open_values(saves));
    });
  });
  EXPECT_GT(saved_in_all, 1000);
}

TEST(Basin, EachCellThatGetsOutCanDoSoByItsOwnWayOut) {
  for_random_trials(300, 10, [](Trial& trial, Random& /*random*/) {
    Map& map = trial.map;
    Scenario& scenario = trial.scenario;
    map.rules = {.no_border = true};
    scenario.safe_ground = scenario.until_safe = false;
    const MarginMap basins = margin_map(map, scenario, Field::basin);
    const Raster deadlines = margin_map(map, scenario).values;
    for_open_cells(basins.values, [&](Position cell, double number) {
      EXPECT_EQ(number < kNever, deadlines.at(cell.row, cell.col) > 0);
    });
    for (std::size_t i = 0; i < basins.basins.size(); ++i) {
      const auto number = static_cast<double>(i + 1);
      Map alone = map;
      for (const Position exit : cells_of(map, Cell::exit))
        if (basins.values.at(exit.row, exit.col) != number) alone.set(exit, Cell::floor);
      const verify::Timetable times(alone, scenario);
      std::int64_t cells = 0;
      for_open_cells(basins.values, [&](Position cell, double own) {
        if (own != number) return;
        EXPECT_GT(times.deadline(cell), 0);
        ++cells;
      });
      EXPECT_EQ(cells, basins.basins[i].cells);
    }
  });
}

TEST(Basin, IsTheNearestWayOutUnlessTheHazardCutsTheWalk) {
  const Map map = drawn("E......E");
  EXPECT_EQ(open_values(margin_map(map, {}, Field::basin).values),
            (std::vector<double>{1, 1, 1, 1, 2, 2, 2, 2}));
  const Scenario cut{.arrival = Raster::of<float>(1, 8, {NAN, 1.5, NAN, NAN, NAN, NAN, 0.5, 0}),
                     .arrival_unit = TimeUnit::tick};
  EXPECT_EQ(open_values(margin_map(map, cut, Field::basin).values),
            (std::vector<double>{1, 1, 1, kNever, kNever, kNever, kNever, kNever}));
  const Scenario turned{
      .arrival = Raster::of<float>(1, 8, {NAN, 1.5, NAN, NAN, NAN, NAN, NAN, NAN}),
      .arrival_unit = TimeUnit::tick};
  EXPECT_EQ(open_values(margin_map(map, turned, Field::basin).values),
            (std::vector<double>{1, 1, 1, 2, 2, 2, 2, 2}));
}

TEST(NoBorder, WallsInEverybodyOnAMapWithoutExits) {
  Map map = drawn("... .@+ F..");
  map.rules.no_border = true;
  EXPECT_EQ(escape_fire(map).people[0].status, Status::walled_in);
  EXPECT_EQ(escape_fire(map, {.moves = 8}).people[0].status, Status::walled_in);
  EXPECT_EQ(open_doors(map).people[0].status, Status::walled_in);
  EXPECT_EQ(margin_map(map).summary.walled_in, 9);
}

}  // namespace
}  // namespace wayout::testing
