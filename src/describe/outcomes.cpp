#include "describe/outcomes.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "grid/layers.hpp"

namespace wayout::describe {
namespace {

void add_deadlines(const Result& result, std::span<Outcome> outcomes) {
  const MarginMap& margin = *result.margin;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    outcomes[i].deadline = margin.deadlines.at(i);
    outcomes[i].status = status_of_deadline(outcomes[i].deadline);
    if (outcomes[i].status != Status::escapes && i < margin.safe_until.size())
      outcomes[i].safe_until = margin.safe_until[i];
  }
}

Outcome outcome_of(const Escape& escape, std::int64_t count, bool with_route) {
  Outcome outcome{.count = count,
                  .status = escape.status,
                  .time = escape.status == Status::escapes ? escape.time : NAN,
                  .waited = escape.waited,
                  .deadline = escape.deadline,
                  .deadline_cell = escape.deadline_cell,
                  .safe_until = escape.safe_until.value_or(NAN)};
  if (with_route) outcome.route = escape.route;
  for (const Escape& part : escape.parts)
    outcome.parts.push_back(outcome_of(part, part.count, with_route));
  return outcome;
}

}  // namespace

const FirePlan* timed_plan(const Result& result) {
  const std::optional<FirePlan>& plan = result.margin ? result.margin->crowd : result.fire;
  return plan ? &*plan : nullptr;
}

double last_out(std::span<const Outcome> outcomes) {
  double last = NAN;
  for_each_part(outcomes, [&](const Outcome& outcome) {
    if (outcome.count > 0) last = std::fmax(last, outcome.time);
  });
  return last;
}

std::vector<Outcome> outcomes_of(const Result& result) {
  const std::vector<Person>& people = result.map->people();
  std::vector<Outcome> outcomes(people.size());
  const FirePlan* const plan = timed_plan(result);
  for (std::size_t i = 0; i < people.size(); ++i) {
    Outcome& outcome = outcomes[i];
    outcome.count = people[i].count;
    if (plan != nullptr) {
      outcome = outcome_of(plan->people[i], people[i].count, !result.margin);
    } else if (result.doors) {
      const Walk& walk = result.doors->people[i];
      outcome.status = walk.status;
      if (!walk.route.empty()) outcome.time = static_cast<double>(walk.route.size() - 1);
      outcome.route = walk.route;
    }
  }
  if (result.margin && plan == nullptr) add_deadlines(result, outcomes);
  return outcomes;
}

Totals::Totals(std::span<const Outcome> outcomes) {
  for_each_part(outcomes, [&](const Outcome& outcome) {
    people += outcome.count;
    if (outcome.status == Status::escapes) escapes += outcome.count;
    if (outcome.status == Status::too_late) too_late += outcome.count;
    if (outcome.status == Status::walled_in) walled_in += outcome.count;
    if (outcome.status == Status::no_room) no_room += outcome.count;
  });
}

std::vector<std::size_t> worst_first(std::span<const Outcome> outcomes) {
  const auto known = [](double figure) { return std::isnan(figure) ? 0 : figure; };
  std::vector<std::size_t> order(outcomes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    const Outcome& outcome = outcomes[i];
    return std::tuple(outcome.status == Status::escapes, outcome.status, known(outcome.deadline),
                      -known(outcome.time), i);
  });
  return order;
}

std::vector<std::size_t> worst_few(std::span<const Outcome> outcomes, std::size_t most) {
  constexpr std::size_t kLeastSurvivors = 5;
  std::vector<std::size_t> few;
  std::size_t survivors = 0;
  for (const std::size_t i : worst_first(outcomes)) {
    const bool escapes = outcomes[i].status == Status::escapes;
    if (few.size() >= most && (!escapes || survivors >= kLeastSurvivors)) continue;
    few.push_back(i);
    if (escapes) ++survivors;
  }
  return few;
}

bool has_hazard(const Result& result) {
  if (!result.fire && !result.margin) return false;
  return !std::holds_alternative<std::monostate>(result.scenario.arrival) ||
         Layers::of(result.walkable ? *result.walkable : *result.map).fires.any();
}

}  // namespace wayout::describe
