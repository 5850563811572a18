#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "crowd/crowd.hpp"
#include "study/fields.hpp"
#include "study/study.hpp"
#include "wayout/verify.hpp"

namespace wayout::study {
namespace {

// The loss of an exit opens no border and puts out no fire. Those who stand in it are left out.
Map without_exit(const Map& map, std::span<const Position> exit) {
  Map closed = map;
  closed.rules.no_border = !map.border_is_way_out();
  for (const Position cell : exit) closed.set(cell, Cell::wall);
  for (const Position cell : exit)
    for (const Position next : cells_beside(cell))
      if (map.burns(cell) && closed.contains(next) && closed.at(next) != Cell::wall)
        closed.add_fire(next);
  std::vector<Person> people = map.people();
  std::erase_if(people,
                [&](const Person& person) { return closed.at(person.start) == Cell::wall; });
  closed.remove_people();
  closed.add_people(std::move(people));
  return closed;
}

void cut_down(Escape& escape) {
  if (!escape.route.empty()) escape.route = Route{escape.route.back()};
  forget_queueing(escape);
  std::ranges::for_each(escape.parts, cut_down);
}

FirePlan plan_without(const Site& closed, bool verify, const Limits& limits) {
  FirePlan plan = crowd::escape(closed, limits);
  if (const auto fault = verify ? find_fault(closed.map(), plan, closed.scenario(), &closed.drawn())
                                : std::nullopt)
    throw std::logic_error("the verifier rejects the plan without an exit: " + *fault);
  plan.queues.clear();
  std::ranges::for_each(plan.people, cut_down);
  return plan;
}

void add_margin(ExitLoss& loss, const Site& closed, const LossQuestion& question,
                const Limits& limits) {
  MarginMap& map = loss.margin.emplace(margin(closed, *question.field, limits));
  if (question.limit) map.summary.over_limit = count_over(map, *question.limit, question.unit);
  if (const std::optional<Greatest> greatest = greatest_of(map)) {
    loss.greatest = greatest->value;
    loss.greatest_cell = greatest->cell;
  }
  map.values = {};
  map.of_people = {};
  if (map.crowd) {
    loss.fire = std::exchange(map.crowd, std::nullopt);
    std::ranges::for_each(loss.fire->people, cut_down);
    map.deadlines = {};
  }
  for (std::size_t i = 0; const double deadline : std::exchange(map.deadlines, {}))
    loss.fire->people.push_back({.start = closed.map().people()[i++].start,
                                 .status = status_of_deadline(deadline),
                                 .deadline = std::isnan(deadline) ? -kNever : deadline});
}

// Those who stood in the exit are walled in.
void add_left_out(FirePlan& plan, const Map& map) {
  std::vector<Escape> people;
  auto next = plan.people.begin();
  for (const Person& person : map.people())
    people.push_back(next != plan.people.end() && next->start == person.start
                         ? std::move(*next++)
                         : Escape{.start = person.start, .deadline = -kNever});
  plan.people = std::move(people);
}

// Compared in order: more is worse.
std::array<double, 4> harm_of(const ExitLoss& loss, const Map& map) {
  const auto real = [](std::int64_t number) { return static_cast<double>(number); };
  double lost = 0;
  double last = 0;
  double all_times = 0;
  for (std::size_t i = 0; loss.fire && i < loss.fire->people.size(); ++i) {
    const Escape& escape = loss.fire->people[i];
    lost += real(map.people()[i].count - saved_of(escape, map.people()[i].count));
    for (const Escape& part : escape.parts) last = std::max(last, part.time);
    last = std::max(last, escape.time);
    all_times += escape.time;
  }
  if (!loss.margin) return {lost, last, all_times};
  const MarginSummary& cells = loss.margin->summary;
  const double cells_lost = real(cells.walled_in + cells.too_late);
  if (loss.margin->field == Field::distance || loss.margin->field == Field::travel_time)
    return {lost, real(cells.walled_in), loss.greatest, real(cells.over_limit)};
  if (loss.margin->field != Field::deadline) return {lost, cells_lost, loss.greatest};
  return {lost, cells_lost, real(cells.cut_off), -cells.first_cut_off};
}

}  // namespace

std::vector<ExitLoss> exit_losses(const Site& site, const LossQuestion& question, Limits limits) {
  limits.on_progress = {};
  std::vector<std::pair<std::array<double, 4>, ExitLoss>> ranked;
  for (const std::vector<Position>& exit : site.exits().all()) {
    const auto map = std::make_shared<const Map>(without_exit(site.map(), exit));
    const Site closed(&site.drawn() == &site.map()
                          ? map
                          : std::make_shared<const Map>(without_exit(site.drawn(), exit)),
                      map, site.scenario());
    ExitLoss loss{exit.front()};
    if (!site.map().people().empty()) loss.fire.emplace();
    if (question.field) {
      add_margin(loss, closed, question, limits);
    } else {
      loss.fire = plan_without(closed, question.verify, limits);
    }
    if (loss.fire) add_left_out(*loss.fire, site.map());
    const std::array<double, 4> harm = harm_of(loss, site.map());
    ranked.emplace_back(harm, std::move(loss));
  }
  std::ranges::stable_sort(
      ranked, [](const auto& one, const auto& other) { return one.first > other.first; });
  std::vector<ExitLoss> losses;
  losses.reserve(ranked.size());
  for (auto& [harm, loss] : ranked) losses.push_back(std::move(loss));
  return losses;
}

}  // namespace wayout::study
