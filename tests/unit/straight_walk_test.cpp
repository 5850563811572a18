// People and exits that were snapped, and a border that is open only on safe ground, in every
// solver. And the best site for a shelter.

#include <gtest/gtest.h>

#include <cmath>

#include "support/scenarios.hpp"
#include "wayout/doors.hpp"
#include "wayout/margin.hpp"
#include "wayout/verify.hpp"

namespace wayout::testing {
namespace {

template <typename Check>
void for_snapped_trials(int count, Check check) {
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    Trial trial = random_trial(random, 12);
    for (const Position cell : cells_of(trial.map, Cell::floor))
      for (int copy = 0; copy < 2 && random.percent(10); ++copy) trial.map.add_person(cell);
    add_straight_walks(random, trial.map);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + picture_of(trial.map));
    check(trial.map, trial.scenario);
  }
}

TEST(StraightWalk, EverySolverPassesTheVerifier) {
  for_snapped_trials(400, [](const Map& map, Scenario scenario) {
    EXPECT_EQ(find_fault(map, escape_fire(map, scenario), scenario), std::nullopt);
    EXPECT_EQ(find_fault(map, open_doors_in_time(map, scenario), scenario), std::nullopt);
    scenario.max_doors = 1;
    EXPECT_EQ(find_fault(map, escape_fire(map, scenario), scenario), std::nullopt);
  });
}

TEST(StraightWalk, RoutesAreTheEarliestAndMarginMapsAgree) {
  for_snapped_trials(400, [](const Map& map, Scenario scenario) {
    scenario.safety = 0;
    const verify::Timetable times(map, scenario);
    const FirePlan plan = escape_fire(map, scenario);
    const MarginMap margin = margin_map(map, scenario);
    for (std::size_t i = 0; const Person& person : map.people()) {
      const Escape& escape = plan.people[i];
      EXPECT_EQ(status_of_deadline(margin.deadlines[i++]), escape.status);
      if (escape.status != Status::escapes) continue;
      const auto out =
          walk_forward(times, person.start, times.set_off(person), scenario.until_safe);
      EXPECT_NEAR(escape.time, out.value_or(-1), 1e-6 * (1 + escape.time));
    }
  });
}

TEST(Shelter, LeavesMostTimeOfTheSitesThatTie) {
  int contests = 0;
  for_snapped_trials(250, [&](Map map, Scenario scenario) {
    map.rules = {.no_border = true};
    map.moved_exits.clear();
    scenario.safe_ground = false;
    const MarginMap saves = margin_map(map, scenario, Field::saves);
    if (!saves.shelter) return;
    const double most = saves.values.at(saves.shelter->cell.row, saves.shelter->cell.col);
    std::int64_t ties = 0;
    double best = 0;
    for (Position cell; cell.row < map.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
        if (saves.values.at(cell.row, cell.col) != most) continue;
        ++ties;
        if (map.at(cell) == Cell::door) return;  // As an exit it would no longer hold the fire.
        Map sheltered = map;
        sheltered.set(cell, Cell::exit);
        const std::vector<double> after = margin_map(sheltered, scenario).deadlines;
        double least = kNever;
        for (std::size_t i = 0; i < after.size(); ++i)
          if (after[i] > 0 && !(saves.deadlines[i] > 0)) least = std::min(least, after[i]);
        best = std::max(best, least);
      }
    EXPECT_EQ(saves.shelter->ties, ties);
    EXPECT_EQ(saves.shelter->spare, best);
    contests += ties > 1 ? 1 : 0;
  });
  EXPECT_GT(contests, 20);
}

}  // namespace
}  // namespace wayout::testing
