#include "fire/direct_routes.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "field/jump_search.hpp"
#include "field/step_search.hpp"
#include "grid/layers.hpp"
#include "grid/straight_walk.hpp"
#include "site/scenario_check.hpp"

namespace wayout::fire {
namespace {

// Nothing if the search gives up.
template <typename Search>
std::optional<Escape> escape_by(Search search, const TimedModel& model, Position start,
                                std::size_t& steps_left, ProgressMeter& progress) {
  if (!search.run(steps_left, progress)) return std::nullopt;
  const field::Best& best = search.best();
  if (best.time < field::kExactQuanta)
    return Escape{.start = start,
                  .status = Status::escapes,
                  .time = model.time_of(static_cast<double>(best.time)),
                  .deadline = kNever,
                  .route = search.route()};
  if (best.may_be_inexact) return std::nullopt;
  return Escape{.start = start, .deadline = -kNever};
}

}  // namespace

bool direct_routes_apply(const Map& map, const Scenario& scenario) {
  const bool no_hazard = !is_given(scenario.arrival) && !Layers::of(map).fires.any() &&
                         !scenario.until_safe && !scenario.safe_ground;
  const bool level_steps = (scenario.moves == 4 || scenario.moves == 8) && map.floors() == 1 &&
                           !is_given(scenario.elevation);
  return no_hazard && level_steps && !scenario.door_holds && !scenario.max_doors &&
         !has_own_departures(map);
}

bool direct_routes_pay(const Map& map) {
  constexpr std::int64_t kLeastCells = std::int64_t{1} << 13;
  constexpr std::size_t kMostPeople = 16;
  return std::int64_t{map.rows()} * map.cols() >= kLeastCells && map.people().size() <= kMostPeople;
}

std::optional<std::vector<Escape>> direct_routes(const Map& map, const TimedModel& model,
                                                 std::size_t most_steps, ProgressMeter& progress) {
  // A way across the map must fit the integers, and no step may round to nothing.
  const Terrain& terrain = model.terrain();
  const auto [shortest, longest] =
      std::ranges::minmax(std::span(terrain.costs.half_step).first(terrain.moves));
  if (!(model.set_off() + 2 * longest / terrain.costs.fastest * (map.rows() + 1.0 * map.cols()) <
        0x1p60) ||
      !(model.set_off() < 0x1p53) || !(2 * shortest / terrain.costs.fastest >= 1))
    return std::nullopt;
  const Layers& layers = Layers::of(map);
  const field::WaysOut ways_out(terrain, layers.exits, map.border_is_way_out(),
                                [&](Position cell) { return model.leaving_time(cell); });
  const field::Jumps jumps(layers.open, layers.exits, map.border_is_way_out());
  const bool by_jumps = field::JumpSearch::applies(terrain, ways_out);
  const auto set_off = static_cast<field::Quanta>(model.set_off());
  std::vector<Escape> people;
  for (const Person& person : map.people()) {
    const Position start = person.start;
    if (!layers.open.test(start)) {
      people.push_back({.start = start, .deadline = -kNever});
      continue;
    }
    std::optional<Escape> escape =
        by_jumps ? escape_by(field::JumpSearch(jumps, layers.tiling(), ways_out, start, set_off),
                             model, start, most_steps, progress)
                 : escape_by(field::StepSearch(terrain, layers.open, ways_out, kSmallestNumber,
                                               start, set_off),
                             model, start, most_steps, progress);
    if (!escape) return std::nullopt;
    people.push_back(std::move(*escape));
  }
  return people;
}

}  // namespace wayout::fire
