#include "crowd/router.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string_view>
#include <utility>

#include "fire/fire.hpp"
#include "grid/layers.hpp"

namespace wayout::crowd {

Router::Router(const Site& site, const Limits& limits, ProgressMeter& progress)
    : site_(site),
      people_(site.map().people()),
      limits_(limits),
      progress_(progress),
      model_(site.model(progress)),
      destinations_(site, model_),
      course_(model_, site.openings(progress).cell_size()),
      walls_(site.openings(progress).closing_cells(people_)) {
  choose_speeds();
  for (std::size_t person = 0; person < people_.size(); ++person)
    first_choices_.push_back({person, people_[person].count});
  route(first_choices_);
}

// Each speed takes a search of its own, unless the speed cannot change a route.
void Router::choose_speeds() {
  constexpr double kMostCells = 0x1p27;
  constexpr double kFewest = 16;
  for (const Person& person : people_) routing_speeds_[person.speed] = std::nullopt;
  if (!model_.has_hazard() && !site_.scenario().stair_time) return;
  const double most = std::max(kMostCells / static_cast<double>(model_.terrain().size()), kFewest);
  for (double ratio = 1;; ratio = ratio == 1 ? 1.005 : ratio * ratio) {
    std::optional<double> slowest;
    double searches = 0;
    for (auto& [own, routed] : routing_speeds_) {
      if (own && (!slowest || *own > *slowest * ratio)) {
        slowest = own;
        ++searches;
      }
      routed = slowest;
    }
    rounds_speeds_ = ratio > 1;
    if (searches <= most) return;
  }
}

FirePlan Router::search(std::span<Party* const> parties, Variant variant,
                        const std::function<double(const Party&)>& sooner_by) {
  for (const Party* const party : parties) {
    const Person& person = people_[party->person];
    variant.people.push_back(
        {.start = person.start, .given = person.given, .delay = person.delay - sooner_by(*party)});
  }
  FirePlan plan = fire::escape({site_, std::move(variant), progress_}, limits_);
  limits_.on_progress = {};  // The first search is most of the work.
  return plan;
}

// With queues, a route that is best without the delay is kept for as long as it is safe. So no
// delay below every deadline changes anybody's route, or their place in a queue.
void Router::route_alike(std::vector<Party*> parties, const Variant& variant) {
  const Scenario& scenario = site_.scenario();
  const auto take = [&](const FirePlan& plan, const auto& is_settled) {
    auto escape = plan.people.begin();
    std::erase_if(parties, [&](Party* party) { return is_settled(*party, *escape++); });
  };
  const auto follow = [&](Party& party, const Escape& escape) {
    party.status = escape.status;
    party.route = escape.route;
    party.deadline = escape.deadline;
    party.deadline_cell = escape.deadline_cell;
    return escape.status != Status::too_late;
  };
  if (scenario.flow && scenario.delay > 0 && model_.has_hazard())
    take(search(parties, variant, [&](const Party& /*party*/) { return scenario.delay; }),
         [&](Party& party, const Escape& escape) {
           if (escape.route.empty()) return false;
           course_.follow(people_[party.person], escape.route);
           return course_.slack().time > 0 && follow(party, escape);
         });
  if (!parties.empty())
    take(search(parties, variant, [](const Party& /*party*/) { return 0; }), follow);
  if (parties.empty()) return;
  // The lost take the route that stays open longest.
  const auto shortfall = [&](const Party& party) {
    return std::max(-party.deadline * (1 + 1e-12), 0.0) + 2 / model_.quanta_per_time();
  };
  take(search(parties, variant, shortfall), [](Party& party, const Escape& escape) {
    party.route = escape.route;
    return true;
  });
}

bool Router::is_full(Position exit) {
  const std::optional<Destinations::Id> shelter = destinations_.shelter_at(exit);
  return shelter && admitted_.contains(*shelter) &&
         admitted_[*shelter] == destinations_.capacity(*shelter);
}

void Router::route(std::span<Party> parties) {
  std::map<std::pair<std::string_view, std::optional<double>>, std::vector<Party*>> alike;
  for (Party& party : parties) {
    const Person& person = people_[party.person];
    party = {party.person, party.count};
    if (!std::ranges::binary_search(walls_, person.start))
      alike[{person.exit, routing_speeds_.at(person.speed)}].push_back(&party);
  }
  for (auto& [kind, list] : alike) {
    const std::string_view name = kind.first;
    std::vector<Position> closed = destinations_.small_ground();
    std::erase_if(closed, [&](Position cell) { return !is_full(cell); });
    Layers::of(site_.map()).exits.for_each([&](Position cell) {
      if (is_full(cell) || (!name.empty() && !destinations_.is_named(cell, name)))
        closed.push_back(cell);
    });
    std::ranges::stable_sort(list, {}, &Party::person);
    route_alike(std::move(list), {{}, walls_, closed, !name.empty(), kind.second});
  }
}

// Returns those who are turned away.
std::vector<Party> Router::admit(std::vector<Party> coming, std::vector<Party>& placed) {
  std::vector<std::pair<double, Party*>> arrivals;
  for (Party& party : coming) {
    if (party.status != Status::escapes || !destinations_.shelter_at(party.route.back())) {
      placed.push_back(std::move(party));
      continue;
    }
    course_.follow(people_[party.person], party.route);
    arrivals.emplace_back(course_.time_out(), &party);
  }
  std::ranges::sort(arrivals);
  std::vector<Party> turned_away;
  for (const auto& [time, party] : arrivals) {
    const Destinations::Id shelter = *destinations_.shelter_at(party->route.back());
    const std::int64_t fit =
        std::min(party->count, destinations_.capacity(shelter) - admitted_[shelter]);
    admitted_[shelter] += fit;
    if (fit < party->count) turned_away.emplace_back(*party).count -= fit;
    if (fit > 0 || party->count == 0) placed.emplace_back(std::move(*party)).count = fit;
  }
  return turned_away;
}

std::vector<Party> Router::share_out(std::vector<Party> planned, std::vector<Party> rest) {
  std::vector<Party> placed;
  admitted_.clear();
  std::vector<Party> coming = admit(std::move(planned), placed);
  std::ranges::move(rest, std::back_inserter(coming));
  // Each round fills at least one more shelter.
  for (std::vector<Party> away; !(away = admit(std::exchange(coming, {}), placed)).empty();) {
    std::vector<Party> again = away;
    route(again);
    for (std::size_t i = 0; i < again.size(); ++i)
      if (again[i].status == Status::escapes) {
        coming.push_back(std::move(again[i]));
      } else {
        placed.emplace_back(std::move(away[i])).status = Status::no_room;
      }
  }
  std::ranges::stable_sort(placed, {}, &Party::person);
  return placed;
}

}  // namespace wayout::crowd
