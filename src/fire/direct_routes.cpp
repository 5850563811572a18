#include "fire/direct_routes.hpp"

#include <cstdint>
#include <utility>

#include "fire/goal_search.hpp"
#include "grid/layers.hpp"
#include "grid/straight_walk.hpp"
#include "site/scenario_check.hpp"

namespace wayout::fire {

bool direct_routes_apply(const Map& map, const Scenario& scenario) {
  const bool no_hazard = !is_given(scenario.arrival) && !Layers::of(map).fires.any() &&
                         !scenario.until_safe && !scenario.safe_ground;
  return no_hazard && GoalSearch::applies(map, scenario) && !has_own_departures(map);
}

bool direct_routes_pay(const Map& map) {
  constexpr std::int64_t kLeastCells = std::int64_t{1} << 13;
  constexpr std::size_t kMostPeople = 16;
  return std::int64_t{map.rows()} * map.cols() >= kLeastCells && map.people().size() <= kMostPeople;
}

std::optional<std::vector<Escape>> direct_routes(const Map& map, const TimedModel& model,
                                                 std::size_t most_steps, ProgressMeter& progress) {
  if (!GoalSearch::is_exact(model)) return std::nullopt;
  const Layers& layers = Layers::of(map);
  const field::WaysOut ways_out(model.terrain(), layers.exits, map.border_is_way_out(),
                                [&](Position cell) { return model.leaving_time(cell); });
  const auto lines = [&]() -> const JumpLines& { return layers.jump_lines->get(layers.open); };
  GoalSearch search;
  std::vector<Escape> people;
  for (const Person& person : map.people()) {
    std::optional<GoalSearch::Found> found =
        search.find(model, layers.open, lines, ways_out, person.start, most_steps, progress);
    if (!found) return std::nullopt;
    Escape& escape = people.emplace_back(Escape{.start = person.start, .deadline = -kNever});
    if (found->route.empty()) continue;
    escape.status = Status::escapes;
    escape.time = model.time_of(static_cast<double>(found->time));
    escape.deadline = kNever;
    escape.route = std::move(found->route);
  }
  return people;
}

}  // namespace wayout::fire
