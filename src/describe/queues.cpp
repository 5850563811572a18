#include "describe/queues.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "base/text.hpp"
#include "describe/clock.hpp"
#include "describe/sentences.hpp"
#include "describe/table.hpp"

namespace wayout::describe {
namespace {

constexpr std::int64_t kSmallestCrowd = 5;
constexpr std::size_t kMostOpenings = 12;

std::string opening_text(const Map& map, const Opening& opening) {
  return fmt::format("{} at {}", name_of(opening.kind), to_text(map, opening.cell));
}

std::string overtaken_text(const Result& result) {
  std::int64_t overtaken = 0;
  for (std::size_t i = 0; i < result.fire->people.size(); ++i)
    if (!result.fire->people[i].attempt.empty()) overtaken += result.map->people()[i].count;
  if (overtaken == 0) return {};
  return fmt::format("{} too late only because of the queues.\n",
                     counted(overtaken, "person is", "people are"));
}

void write_opening(const Opening& opening, const Clock& clock, FactWriter& json) {
  json.begin_object().key("cell").position(opening.cell).key("kind").string(name_of(opening.kind));
  json.key("width").number(opening.width).key("capacity").number(opening.capacity);
  json.key("people")
      .integer(opening.people)
      .key("longest_wait")
      .number(clock.value(opening.longest_wait));
  json.key("last").number(opening.people > 0 ? clock.value(opening.last) : NAN).end_object();
}

}  // namespace

std::string queues_text(const Result& result) {
  if (!result.fire || result.fire->openings.empty()) return {};
  const FirePlan& plan = *result.fire;
  const Clock clock(result);
  const std::string text =
      plan.bottleneck ? fmt::format("\nThe bottleneck is the {}.\n",
                                    opening_text(*result.map, plan.openings[*plan.bottleneck]))
                      : "\nNobody has to wait.\n";
  std::vector<Opening> busiest = plan.openings;
  std::ranges::stable_sort(busiest, std::greater{}, [](const Opening& one) {
    return static_cast<double>(one.people) / one.capacity;
  });
  busiest.resize(std::min(busiest.size(), kMostOpenings));
  std::vector<Row> rows{
      {"Opening", "Width", "Persons/s", "People", "Longest wait", "Last passage"}};
  for (const Opening& opening : busiest)
    rows.push_back({opening_text(*result.map, opening), rounded(opening.width) + " m",
                    rounded(opening.capacity), grouped(opening.people),
                    clock.escape_text(opening.longest_wait),
                    opening.people > 0 ? clock.escape_text(opening.last) : ""});
  const auto rest = std::ssize(plan.openings) - std::ssize(busiest);
  return text + overtaken_text(result) + aligned(rows) +
         (rest > 0 ? fmt::format("and {} more; ⟦json⟧ lists every opening\n", grouped(rest)) : "");
}

std::string queues_assumption(const Result& result) {
  if (result.scenario.flow)
    return "Queues form only at doors, stairs and exits. Nobody changes route to avoid one, and "
           "walking does not slow in a crowd. The lost leave their queues, so those behind them "
           "may be later than stated.";
  std::int64_t people = 0;
  for (const Person& person : result.map->people()) people += person.count;
  if (people < kSmallestCrowd || !result.map->georeference) return {};
  const bool has_speed = !std::holds_alternative<std::monostate>(result.scenario.speed);
  return fmt::format("Queues are not counted, so a crowd takes longer; {}⟦flow 1.3⟧{} counts them.",
                     result.command == Command::fire ? "" : "⟦command fire⟧ with ",
                     has_speed ? "" : " at a ⟦speed⟧");
}

void write_queues(const Result& result, const FirePlan& plan, FactWriter& json) {
  if (!result.scenario.flow) return;
  const Clock clock(result);
  json.key("openings").begin_array();
  for (const Opening& opening : plan.openings) write_opening(opening, clock, json);
  json.end_array().key("bottleneck");
  plan.bottleneck ? json.position(plan.openings[*plan.bottleneck].cell) : json.number(NAN);
}

}  // namespace wayout::describe
