#include "support/crowds.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace wayout::testing {
namespace {

void make_people_differ(Random& random, Map& map) {
  for (const Position cell : cells_of(map, Cell::exit)) {
    ExitNames& names = map.exit_names;
    if (random.percent(40)) continue;
    names.parts.push_back({cell, static_cast<std::uint32_t>(names.names.size())});
    names.names.push_back(std::to_string(names.names.size()));
    names.capacities.emplace_back(random.percent(50) ? std::optional(random.between(0, 30))
                                                     : std::nullopt);
  }
  const int names = static_cast<int>(map.exit_names.names.size());
  std::vector<Person> people = map.people();
  for (Person& person : people) {
    if (random.percent(30)) person.delay = random.between(0, 20) * 0.37;
    if (random.percent(30)) person.speed = random.between(2, 6) * 0.31;
    if (names > 0 && random.percent(15)) person.exit = std::to_string(random.between(0, names - 1));
  }
  map.remove_people();
  map.add_people(std::move(people));
}

void add_rasters(Random& random, const Map& map, Scenario& scenario) {
  const auto raster = [&](int least, int most, double unit, int holes) {
    std::vector<double> values(std::size_t{1} * map.rows() * map.cols());
    for (double& value : values)
      value = random.percent(holes) ? NAN : random.between(least, most) * unit;
    return Raster::of(map.rows(), map.cols(), std::move(values));
  };
  if (random.percent(50)) scenario.speed = raster(3, 9, 0.17, 2);
  if (random.percent(30)) scenario.elevation = raster(0, 3, 0.05, 0);
  if (random.percent(50)) return;
  scenario.arrival = raster(1, 60, 2.3, random.between(0, 95));
  scenario.arrival_unit = TimeUnit::second;
  scenario.fire_speed.reset();
  scenario.safe_ground = random.percent(25);
}

}  // namespace

Map random_rooms(Random& random, int exits, int people) {
  const int side = random.between(5, 9);
  Map map(random.between(1, 3) * side + 1, random.between(2, 4) * side + 1);
  map.georeference = Georeference{0.5, 0.5};
  for (Position cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); ++cell.col)
      if (cell.row % side == 0 || cell.col % side == 0) map.set(cell, Cell::wall);
  const auto open = [&](Position corner, Position along, Cell kind) {
    const int width = random.between(1, 3);
    const int first = random.between(1, side - width);
    for (int i = first; i < first + width; ++i)
      map.set({corner.row + i * along.row, corner.col + i * along.col}, kind);
  };
  for (int row = 0; row + 1 < map.rows(); row += side)
    for (int col = 0; col + 1 < map.cols(); col += side) {
      if (row > 0) open({row, col}, {0, 1}, random.percent(50) ? Cell::door : Cell::floor);
      if (col > 0) open({row, col}, {1, 0}, random.percent(50) ? Cell::door : Cell::floor);
    }
  const std::vector<Position> floor = cells_of(map, Cell::floor);
  for (; exits > 0; --exits)
    open({random.between(0, 1) * (map.rows() - 1), random.between(0, map.cols() / side - 1) * side},
         {0, 1}, Cell::exit);
  std::vector<Position> seats;
  for (int left = random.between(2, people); left > 0; --left)
    seats.push_back(floor[random.between(0, static_cast<int>(floor.size()) - 1)]);
  for (const Position seat : seats) map.add_person(seat);
  return map;
}

Trial crowd_trial(Random& random) {
  const bool has_rooms = random.percent(40);
  Map map = has_rooms ? random_rooms(random, random.between(1, 3), 30)
                      : random_building(random, 15, 6, 1);
  if (!has_rooms)
    map.georeference = Georeference{random.between(2, 9) * 0.11, random.between(3, 9) * 0.11};
  if (has_rooms && random.percent(60))
    map.add_fire(cells_of(map, Cell::floor)[random.between(0, 30)]);
  std::vector<Person> people = map.people();
  for (Person& person : people)
    if (random.percent(30)) person.count = random.between(0, 40);
  map.remove_people();
  map.add_people(std::move(people));
  if (random.percent(50)) make_people_differ(random, map);

  Scenario scenario{.moves = 4 << random.between(0, 2),
                    .fire_speed = random.between(1, 20) * 0.013,
                    .speed = 1.27,
                    .buffer = random.percent(10) ? 1.0 : 0,
                    .delay = random.between(0, 2) * 0.83,
                    .safety = random.between(0, 1) * 0.41};
  if (random.percent(90)) scenario.flow = 1.3;
  if (random.percent(30)) scenario.stair_time = 3.7;
  scenario.balance = random.percent(40);
  if (random.percent(25)) add_rasters(random, map, scenario);
  if (has_rooms && random.percent(25)) add_straight_walks(random, map);
  return {std::move(map), std::move(scenario)};
}

double last_of(const FirePlan& plan) {
  double last = 0;
  for (const Escape& escape : plan.people) {
    last = std::max(last, escape.time);
    for (const Escape& part : escape.parts) last = std::max(last, part.time);
  }
  return last;
}

std::int64_t saved_in(const Map& map, const FirePlan& plan) {
  std::int64_t saved = 0;
  for (std::size_t i = 0; i < plan.people.size(); ++i)
    saved += saved_of(plan.people[i], map.people()[i].count);
  return saved;
}

}  // namespace wayout::testing
