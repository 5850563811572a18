// Pins the plans of a fixed set of maps, on every CPU. It uses only the public API, and makes its
// own maps, so that no change to the other tests moves a hash.

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "wayout/doors.hpp"
#include "wayout/fire.hpp"
#include "wayout/margin.hpp"

namespace wayout::pinned {
namespace {

/// FNV-1a, a word at a time.
struct Hash {
  std::uint64_t value = 0xCBF29CE484222325;

  void add(std::int64_t word) {
    value = (value ^ static_cast<std::uint64_t>(word)) * 0x100000001B3;
    value ^= value >> 32;
  }
  void add_time(double time) {
    add(std::isnan(time) ? -1 : std::bit_cast<std::int64_t>(time + 0.0));
  }
  void add_cells(const std::vector<Position>& cells) {
    add(std::ssize(cells));
    for (const Position cell : cells) add(std::int64_t{cell.row} << 32 | cell.col);
  }
};

struct Dice {
  std::uint64_t state;

  std::int32_t below(std::int32_t bound) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return static_cast<std::int32_t>((state >> 33) % bound);
  }
};

Map pinned_map(Dice& dice, int door_percent, int people) {
  const std::int32_t rows = 5 + dice.below(70);
  Map map(rows, 5 + dice.below(70));
  const auto some_floor = [&] {
    const std::int32_t row = dice.below(rows);
    const Position cell{row, dice.below(map.cols())};
    if (map.at(cell) == Cell::wall) map.set(cell, Cell::floor);
    return cell;
  };
  const int wall_percent = dice.below(32);
  for (Position cell; cell.row < rows; ++cell.row) {
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      const int roll = dice.below(100);
      if (roll < wall_percent + door_percent)
        map.set(cell, roll < wall_percent ? Cell::wall : Cell::door);
    }
  }
  for (int exits = dice.below(4); exits > 0; --exits) map.set(some_floor(), Cell::exit);
  for (int fires = dice.below(3); fires > 0; --fires) map.add_fire(some_floor());
  for (; people > 0; --people) map.add_person(some_floor());
  map.georeference = Georeference{.cell_width = 2, .cell_height = 2};
  return map;
}

Scenario pinned_scenario(Dice& dice, const Map& map, int kind) {
  const auto raster = [&](int least, int range, double scale) {
    std::vector<double> values(std::size_t{1} * map.rows() * map.cols());
    for (double& value : values) value = (least + dice.below(range)) * scale;
    return Raster::of(map.rows(), map.cols(), std::move(values));
  };
  if (kind == 0) return {};
  if (kind == 1) return {.moves = 8, .fire_speed = 0.4, .delay = 1};
  if (kind == 2) return {.fire_speed = 0.5, .speed = 1.25, .buffer = 3, .until_safe = true};
  return {.moves = 8,
          .arrival = raster(20, 200, 0.7),
          .arrival_unit = TimeUnit::second,
          .speed = raster(1, 20, 0.11),
          .safety = 2};
}

TEST(PlanHash, OfFireAndMargin) {
  Dice dice{1};
  Hash answers;
  Hash routes;
  for (int i = 0; i < 200; ++i) {
    const Map map = pinned_map(dice, 3, 1 + i % 7);
    const Scenario scenario = pinned_scenario(dice, map, i % 4);
    for (const Escape& escape : escape_fire(map, scenario).people) {
      answers.add(static_cast<int>(escape.status));
      answers.add_time(escape.status == Status::escapes ? escape.time : 0);
      answers.add_time(escape.deadline);
      routes.add_cells(escape.route);
      if (escape.deadline_cell) routes.add_cells({*escape.deadline_cell});
    }
    Scenario ahead = scenario;  // The pinned leads count the delay, as they do a safety time.
    ahead.safety += std::exchange(ahead.delay, 0);
    const Raster values = margin_map(map, ahead, static_cast<Field>(i / 4 % 4)).values;
    for (std::int32_t row = 0; row < map.rows(); ++row)
      for (std::int32_t col = 0; col < map.cols(); ++col) answers.add_time(values.at(row, col));
  }
  EXPECT_EQ(answers.value, 9210821394993200266U);
  EXPECT_EQ(routes.value, 14391369395650512090U);
}

TEST(PlanHash, OfDoors) {
  Dice dice{2};
  Hash costs;
  Hash plans;
  for (int i = 0; i < 100; ++i) {
    const DoorPlan plan = open_doors(pinned_map(dice, 45, 1 + i % 5), {.threads = 1});
    ASSERT_TRUE(plan.optimal);
    costs.add(plan.cost);
    plans.add_cells(plan.doors);
    for (const Walk& walk : plan.people) plans.add_cells(walk.route);
  }
  EXPECT_EQ(costs.value, 10971921916772572572U);
  EXPECT_EQ(plans.value, 12478422500056780788U);
}

}  // namespace
}  // namespace wayout::pinned
