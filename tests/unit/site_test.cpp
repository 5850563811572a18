// The prepared problem, its labels, and the outputs that search it again.

#include "site/site.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <thread>

#include "grid/layers.hpp"
#include "support/maps.hpp"
#include "wayout/output.hpp"

namespace wayout::testing {
namespace {

// Each exit cell's least 4-connected exit cell, by spreading labels until none changes.
std::map<Position, Position> first_cells_of_exits(const Map& map) {
  std::map<Position, Position> first;
  for (const Position cell : cells_of(map, Cell::exit)) first[cell] = cell;
  for (bool changed = true; std::exchange(changed, false);)
    for (auto& [cell, label] : first)
      for (const Position next : cells_beside(cell))
        if (first.contains(next) && first[next] < label) label = first[next], changed = true;
  return first;
}

TEST(Site, LabelsExitsAsAPlainFloodDoes) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Map map(1 + seed % 19, 1 + seed % 23);
    for (const Position cell : cells_of(map, Cell::floor))
      if (random.percent(seed % 90)) map.set(cell, Cell::exit);
    const Site site(map, {});
    const std::map<Position, Position> first = first_cells_of_exits(map);
    std::size_t cells = 0;
    for (const std::vector<Position>& exit : site.exits().all()) cells += exit.size();
    ASSERT_EQ(cells, first.size());
    for (const auto& [cell, label] : first)
      ASSERT_EQ(site.exits().first_cell(site.exits().at(cell)), label) << picture_of(map);
    for (const Position cell : cells_of(map, Cell::floor))
      ASSERT_EQ(site.exits().at(cell), Patches::kNone);
  }
}

Map burning_hall() {
  Map map(40, 40);
  map.set({0, 0}, Cell::exit);
  map.add_fire({5, 5});
  for (std::int32_t row = 1; row < 40; ++row) map.add_person({row, 39 - row / 2});
  return map;
}

TEST(Site, ThreadsShareAResult) {
  const Map map = burning_hall();
  const Result result = run({Command::fire, map});
  std::array<std::string, 2> pages;
  std::thread other([&] { pages[0] = to_page_data(result) + to_json(result); });
  pages[1] = to_page_data(result) + to_json(result);
  other.join();
  EXPECT_EQ(pages[0], pages[1]);
}

TEST(Site, ThreadsChangeNoSaves) {
  const Map map = burning_hall();
  const auto saves = [&](std::int64_t threads) {
    return run({Command::margin, map, {{"field", "saves"}, {"threads", threads}}});
  };
  const Result alone = saves(1);
  ASSERT_GT(alone.margin->values.at(20, 30), 16);
  EXPECT_EQ(to_page_data(alone), to_page_data(saves(2)));
}

TEST(Answer, ItsSearchesCanBeStopped) {
  const Map map = burning_hall();
  const Result result = run({Command::fire, map, {{"moves", 8}}});
  EXPECT_THROW(static_cast<void>(to_html(result, [] { return true; })), Error);
  EXPECT_FALSE(to_html(result).empty());
}

TEST(Options, AMisspeltNameIsAnError) {
  EXPECT_THROW(static_cast<void>(Options().has("movs")), Error);
  EXPECT_THROW(static_cast<void>(Options().get<double>("sped")), Error);
}

}  // namespace
}  // namespace wayout::testing
