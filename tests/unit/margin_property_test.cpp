#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "support/scenarios.hpp"
#include "wayout/margin.hpp"
#include "wayout/verify.hpp"

namespace wayout::testing {
namespace {

double slop(double time) { return 1e-6 * (1 + std::abs(time)); }

::testing::AssertionResult is_close(double actual, double expected) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected)) ||
      (std::isfinite(expected) && std::abs(actual - expected) <= slop(expected)))
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << actual << " is not " << expected;
}

// Calls `check(trial, times)` for `count` trials, until one fails.
template <typename Check>
void for_trials(int count, int side, Check check) {
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    const Trial trial = random_trial(random, side);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + picture_of(trial.map));
    check(trial, verify::Timetable(trial.map, trial.scenario));
  }
}

TEST(MarginProperty, OneGetsOutJustBeforeTheDeadlineAndNotJustAfter) {
  for_trials(400, 9, [](const Trial& trial, const verify::Timetable& times) {
    const Raster deadlines = margin_map(trial.map, trial.scenario).values;
    times.board().for_each_cell([&](Position cell) {
      const double deadline = deadlines.at(cell.row, cell.col);
      ASSERT_EQ(std::isnan(deadline), times.board().at(cell) == Cell::wall);
      const auto gets_out = [&](double time) {
        return walk_forward(times, cell, time + trial.scenario.delay + trial.scenario.safety)
            .has_value();
      };
      if (std::isfinite(deadline)) {
        // Whole ticks count a safe tie as one more tick.
        EXPECT_TRUE(gets_out(deadline - (times.is_exact() ? 1 : slop(deadline))));
        EXPECT_FALSE(gets_out(deadline + (times.is_exact() ? 0 : slop(deadline))));
      } else if (deadline == kNever) {
        EXPECT_TRUE(gets_out(1e9));
      } else {
        EXPECT_FALSE(gets_out(-1e9));
      }
    });
  });
}

TEST(MarginProperty, EveryFieldAndTheSummaryMatchTheRules) {
  for_trials(300, 9, [](const Trial& trial, const verify::Timetable& times) {
    const auto field = [&](Field which) { return margin_map(trial.map, trial.scenario, which); };
    const MarginMap walks = field(Field::travel_time);
    const Raster deadlines = field(Field::deadline).values;
    const Raster leads = field(Field::lead).values;
    const Raster arrivals = field(Field::arrival).values;
    std::array<std::int64_t, 4> counts{};
    times.board().for_each_cell([&](Position cell) {
      if (times.board().at(cell) == Cell::wall) {
        for (const Raster* raster : {&walks.values, &leads, &arrivals})
          EXPECT_TRUE(std::isnan(raster->at(cell.row, cell.col)));
        return;
      }
      const double deadline = deadlines.at(cell.row, cell.col);
      EXPECT_TRUE(is_close(deadline, times.deadline(cell)));
      ++counts[deadline == kNever ? 0 : deadline > 0 ? 1 : deadline > -kNever ? 2 : 3];
      constexpr double kLongBefore = -1e6;
      const auto out = walk_forward(times, cell, kLongBefore, trial.scenario.until_safe);
      EXPECT_TRUE(
          is_close(walks.values.at(cell.row, cell.col), out.value_or(kNever) - kLongBefore));
      EXPECT_TRUE(is_close(arrivals.at(cell.row, cell.col), times.arrival(cell)));
      EXPECT_TRUE(
          is_close(leads.at(cell.row, cell.col),
                   deadline == kNever ? 0 : times.arrival(cell) - deadline - trial.scenario.delay));
    });
    const MarginSummary& sum = walks.summary;
    EXPECT_EQ(counts, (std::array{sum.never_cut_off, sum.cut_off, sum.too_late, sum.walled_in}));
  });
}

TEST(FireProperty, EachRouteIsSafeAndTheEarliest) {
  for_trials(1500, 20, [](const Trial& trial, const verify::Timetable& times) {
    const Scenario& scenario = trial.scenario;
    const FirePlan plan = escape_fire(trial.map, scenario);
    EXPECT_EQ(find_fault(trial.map, plan, scenario), std::nullopt);
    for (const Escape& escape : plan.people) {
      if (escape.status != Status::escapes) continue;
      const double set_off = scenario.delay + scenario.safety;
      const auto out = walk_forward(times, escape.start, set_off, scenario.until_safe);
      EXPECT_TRUE(is_close(escape.time, out.value_or(kNever) - scenario.safety));
    }
  });
}

TEST(FireProperty, AnEarlierArrivalAtTheDeadlineCellMovesTheDeadline) {
  for_trials(600, 14, [](const Trial& trial, const verify::Timetable& times) {
    for (const Escape& escape : escape_fire(trial.map, trial.scenario).people) {
      // Only a raster is free of ties, where a second cell would keep the deadline as it is.
      if (!escape.deadline_cell || trial.scenario.arrival.index() != 2 || trial.scenario.buffer > 0)
        continue;
      std::vector<double> arrivals;
      times.board().for_each_cell([&](Position cell) {
        arrivals.push_back(times.arrival(cell) - (cell == escape.deadline_cell ? 1e-6 : 0));
      });
      Scenario sooner = trial.scenario;
      sooner.arrival = Raster::of(trial.map.rows(), trial.map.cols(), arrivals);
      if (sooner.arrival_unit == TimeUnit::minute) sooner.arrival_unit = TimeUnit::second;
      EXPECT_NEAR(verify::Timetable(trial.map, sooner).deadline(escape.start),
                  times.deadline(escape.start) - 1e-6, 1e-8);
    }
  });
}

TEST(MarginProperty, BuffersOfAnyRadiusTakeTheEarliestArrivalWithinIt) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Trial trial = random_trial(random, 24);
    trial.scenario.buffer = random.percent(10) ? 1e9 : random.between(1, 250) / 10.0;
    const verify::Timetable times(trial.map, trial.scenario);
    const Raster arrivals = margin_map(trial.map, trial.scenario, Field::arrival).values;
    times.board().for_each_cell([&](Position cell) {
      if (times.board().at(cell) == Cell::wall) return;
      ASSERT_TRUE(is_close(arrivals.at(cell.row, cell.col), times.arrival(cell))) << seed;
    });
  }
}

}  // namespace
}  // namespace wayout::testing
