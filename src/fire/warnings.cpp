#include "fire/warnings.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace wayout::fire {
namespace {

constexpr std::int64_t kMostNamed = 10;
constexpr std::string_view kFix =
    "simulators leave built-up land unburnt, so consider ⟦buffer METRES⟧";

bool is_near_miss(const Terrain& terrain, Position cell) {
  if (terrain.arrival_time(cell) < kNever) return false;
  for (int move = 0; move < 8; ++move) {
    const Position next = field::moved(cell, move);
    if (terrain.contains(next) && terrain.arrival_time(next) < kNever) return true;
  }
  return false;
}

constexpr std::string_view kEdgeFix =
    "what lies beyond may be no safer, so name the real ways out with ⟦exits FILE⟧ or "
    "⟦safe_ground⟧, or close the edge with ⟦no_border⟧";

// A radius turns the map's own fires into a raster, but their map is still the whole world.
bool has_outside_hazard(const Map& map, const Scenario& scenario) {
  const Raster* const arrival = std::get_if<Raster>(&scenario.arrival);
  if (arrival == nullptr) return false;
  const std::vector<Position> fires = map.fires();
  return fires.empty() || std::ranges::any_of(fires, [&](Position fire) {
           return arrival->at(fire.row, fire.col) != 0;
         });
}

bool has_safe_ground(const Map& map, const Terrain& terrain) {
  for (Position cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); ++cell.col)
      if (terrain.arrival_time(cell) == kNever && map.at(cell) != Cell::wall) return true;
  return false;
}

bool is_doubtful_way_out(const TimedModel& model, Position cell) {
  return model.terrain().arrival_time(cell) < kNever && !model.is_exit(cell) &&
         model.leaving_time(cell) < kNever;
}

}  // namespace

std::vector<std::string> warn_of_unreached_cells(const Map& map, const Scenario& scenario,
                                                 const Terrain& terrain) {
  std::vector<std::string> warnings;
  if (scenario.safe_ground && !has_safe_ground(map, terrain))
    warnings.emplace_back("the hazard reaches every cell, so ⟦safe_ground⟧ adds no way out");
  if (scenario.buffer > 0 || !std::holds_alternative<Raster>(scenario.arrival)) return warnings;
  std::int64_t count = 0;
  for (const Person& person : map.people())
    if (is_near_miss(terrain, person.start) && ++count <= kMostNamed)
      warnings.push_back(fmt::format("{} at {} borders the hazard but is never reached; {}",
                                     person.name.empty() ? "the person" : person.name,
                                     to_text(map, person.start), kFix));
  if (count > kMostNamed)
    warnings.push_back(fmt::format("the same goes for {}",
                                   counted(count - kMostNamed, "more person", "more people")));
  return warnings;
}

void warn_of_routes_off_the_edge(const Map& map, const Scenario& scenario, const TimedModel& model,
                                 FirePlan& plan) {
  std::int64_t people = 0;
  for (std::size_t i = 0; i < plan.people.size(); ++i)
    if (const Route& route = plan.people[i].route;
        !route.empty() && is_doubtful_way_out(model, route.back()))
      people += map.people()[i].count;
  if (people > 0 && has_outside_hazard(map, scenario))
    plan.warnings.push_back(fmt::format("{} by an edge of the map that the hazard reaches; {}",
                                        counted(people, "person leaves", "people leave"),
                                        kEdgeFix));
}

std::vector<std::string> margin_warnings(const Map& map, const Scenario& scenario,
                                         const TimedModel& model) {
  std::vector<std::string> warnings = warn_of_unreached_cells(map, scenario, model.terrain());
  bool doubtful = false;
  const auto look_at = [&](Position cell) {
    doubtful = doubtful || (is_doubtful_way_out(model, cell) && map.at(cell) != Cell::wall);
  };
  for (std::int32_t row = 0; row < map.floor_rows(); ++row)
    for (const std::int32_t col : {0, map.cols() - 1}) look_at({row, col});
  for (std::int32_t col = 0; col < map.cols(); ++col)
    for (const std::int32_t row : {0, map.floor_rows() - 1}) look_at({row, col});
  if (doubtful && has_outside_hazard(map, scenario))
    warnings.push_back(fmt::format(
        "the edge of the map counts as a way out, but the hazard reaches it; {}", kEdgeFix));
  return warnings;
}

}  // namespace wayout::fire
