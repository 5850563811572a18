#include "describe/population.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "describe/clock.hpp"
#include "describe/sentences.hpp"
#include "describe/table.hpp"
#include "grid/clearance.hpp"
#include "grid/people.hpp"

namespace wayout::describe {
namespace {

struct WayOut {
  Position cell;  ///< The first of an exit's cells, or any other cell on which a route ends.
  std::string_view name{};
  std::int64_t people = 0;
  double last = 0;
};

// The busiest first. The cells of one exit count as one way out, unless their names differ.
std::vector<WayOut> ways_out_of(const Answer& answer, std::span<const Outcome> outcomes) {
  const Result& result = answer.result;
  const Map& map = *result.map;
  std::map<std::pair<Position, std::string_view>, WayOut> ways;
  std::map<Patches::Id, std::string_view> first_names;
  for (const auto& [cell, name] : map.exit_names.parts)
    first_names.emplace(answer.exits.at(cell), map.exit_names.names[name]);
  for_each_part(outcomes, [&](const Outcome& outcome) {
    if (outcome.route.empty()) return;
    const Position end = outcome.route.back();
    const Patches::Id exit = answer.exits.at(end);
    const auto name_at = [&](Position cell) {
      const std::string_view own = map.exit_names.at(cell);
      return own.empty() && exit != Patches::kNone ? first_names[exit] : own;
    };
    const std::string_view name = name_at(end);
    const Position first = exit == Patches::kNone ? end : answer.exits.first_cell(exit);
    const Position cell = name == name_at(first) ? first : end;
    WayOut& way = ways.try_emplace({first, name}, WayOut{cell, name}).first->second;
    way.people += outcome.count;
    way.last = std::max(way.last, outcome.time);
  });
  std::vector<WayOut> list;
  list.reserve(ways.size());
  for (const auto& [key, way] : ways) list.push_back(way);
  std::ranges::sort(list, {}, [](const WayOut& way) { return std::pair(-way.people, way.cell); });
  return list;
}

/// Deadlines above `first` and up to `second`.
using Band = std::pair<double, double>;

// The edges are fixed, so that the bands of two runs can be compared.
Band band_of(double deadline, bool ticks) {
  if (std::isinf(deadline)) return {deadline, deadline};
  constexpr std::array<double, 13> kSeconds{0,    10,   30,   60,    120,   300,  600,
                                            1800, 3600, 7200, 21600, 43200, 86400};
  constexpr std::array<double, 13> kTicks{0,   5,    10,   20,   50,    100,  200,
                                          500, 1000, 2000, 5000, 10000, 20000};
  const auto& edges = ticks ? kTicks : kSeconds;
  if (const auto above = std::ranges::lower_bound(edges, deadline); above != edges.end())
    return {*(above - 1), *above};
  double low = edges.back();
  while (2 * low < deadline) low *= 2;
  return {low, 2 * low};
}

std::map<Band, std::int64_t> bands_of(const Result& result, std::span<const Outcome> outcomes) {
  std::map<Band, std::int64_t> bands;
  const bool ticks = Clock(result).unit() == TimeUnit::tick;
  for_each_part(outcomes, [&](const Outcome& outcome) {
    if (outcome.status == Status::escapes && outcome.deadline > 0)
      bands[band_of(outcome.deadline, ticks)] += outcome.count;
  });
  return bands;
}

std::string band_table(const Result& result, std::span<const Outcome> outcomes) {
  if (!has_hazard(result)) return {};
  const Clock clock(result);
  const Totals totals(outcomes);
  std::vector<Row> rows{{result.scenario.delay > 0 ? "Time to spare" : "Deadline", "People"}};
  if (totals.too_late > 0) rows.push_back({"too late", grouped(totals.too_late)});
  if (totals.walled_in > 0) rows.push_back({"walled in", grouped(totals.walled_in)});
  if (totals.no_room > 0) rows.push_back({"no room", grouped(totals.no_room)});
  for (const auto& [band, people] : bands_of(result, outcomes)) {
    const auto [low, high] = band;
    rows.push_back({std::isinf(low)
                        ? "never cut off"
                        : (low > 0 ? clock.text(low) : "up") + " to " + clock.text(high),
                    grouped(people)});
  }
  return '\n' + aligned(rows);
}

std::string way_table(const Result& result, std::span<const WayOut> ways) {
  constexpr std::size_t kMostWays = 10;
  if (ways.empty()) return {};
  std::vector<Row> rows{{"Way out", "People", result.fire ? "Last out" : "Most steps"}};
  for (const WayOut& way : ways.first(std::min(ways.size(), kMostWays)))
    rows.push_back({named_cell(*result.map, way.name, way.cell), grouped(way.people),
                    result.fire ? Clock(result).escape_text(way.last) : rounded(way.last)});
  std::string text = '\n' + aligned(rows);
  if (ways.size() > kMostWays)
    text += fmt::format("and {} more\n", grouped(std::ssize(ways.subspan(kMostWays))));
  return text;
}

std::string safe_area_table(const Result& result) {
  constexpr std::size_t kMostAreas = 20;
  const std::span<const SafeArea> areas = result.safe_areas;
  if (areas.empty()) return {};
  std::vector<Row> rows{{"Safe ground at", "Area", "People"}};
  for (const SafeArea& area : areas.first(std::min(areas.size(), kMostAreas)))
    rows.push_back({to_text(*result.map, area.cell), area_text(*result.map, area.cells),
                    grouped(area.people)});
  if (areas.size() <= kMostAreas) return '\n' + aligned(rows);
  return fmt::format("\n{}and {} larger; ⟦json⟧ lists all\n", aligned(rows),
                     areas.size() - kMostAreas);
}

void write_safe_areas(const Result& result, FactWriter& json) {
  const CellSize cell(result.map->georeference.value_or(Georeference{.metres_per_unit = NAN}));
  json.key("safe_areas").begin_array();
  for (const SafeArea& area : result.safe_areas) {
    json.begin_object().key("cell").position(area.cell).key("cells").integer(area.cells);
    json.key("area").number(static_cast<double>(area.cells) * cell.width * cell.height);
    json.key("people").integer(area.people).end_object();
  }
  json.end_array();
}

void write_ways_out(const Answer& answer, std::span<const Outcome> outcomes, FactWriter& json) {
  const Result& result = answer.result;
  json.key("ways_out").begin_array();
  for (const WayOut& way : ways_out_of(answer, outcomes)) {
    json.begin_object().key("cell").position(way.cell);
    if (!way.name.empty()) json.key("name").string(way.name);
    json.key("people").integer(way.people);
    json.key("last").number(result.fire ? Clock(result).value(way.last) : way.last).end_object();
  }
  json.end_array();
}

void write_bands(const Result& result, std::span<const Outcome> outcomes, FactWriter& json) {
  const Clock clock(result);
  json.key("by_deadline").begin_array();
  for (const auto& [band, people] : bands_of(result, outcomes)) {
    json.begin_object().key("above").number(clock.value(band.first));
    json.key("up_to").number(clock.value(band.second)).key("people").integer(people).end_object();
  }
  json.end_array();
}

}  // namespace

void write_population(const Answer& answer, FactWriter& json) {
  const Result& result = answer.result;
  const bool totals = json.wants("totals");
  const bool ways = result.command != Command::margin && json.wants("ways_out");
  const bool bands = (result.fire || result.margin) && json.wants("by_deadline");
  if (!totals && !ways && !bands) return;
  const std::vector<Outcome> outcomes = outcomes_of(result);
  if (totals) {
    const Totals sum(outcomes);
    json.key("totals").begin_object().key("people").integer(sum.people);
    json.key("escapes").integer(sum.escapes).key("too_late").integer(sum.too_late);
    json.key("walled_in").integer(sum.walled_in);
    if (has_capacities(*result.map) || sum.no_room > 0) json.key("no_room").integer(sum.no_room);
    json.end_object();
  }
  if (ways) write_ways_out(answer, outcomes, json);
  if (!result.safe_areas.empty()) write_safe_areas(result, json);
  if (bands) write_bands(result, outcomes, json);
}

std::string population_text(const Answer& answer, std::span<const Outcome> outcomes) {
  const Result& result = answer.result;
  constexpr std::int64_t kFew = 10;
  if (Totals(outcomes).people <= kFew) return safe_area_table(result);
  return band_table(result, outcomes) + way_table(result, ways_out_of(answer, outcomes)) +
         safe_area_table(result);
}

std::string the_rest(std::span<const Outcome> outcomes, std::span<const std::size_t> shown) {
  if (shown.size() == outcomes.size()) return {};
  const Totals all(outcomes);
  std::int64_t people = all.people;
  std::int64_t lost = all.people - all.escapes;
  for (const std::size_t i : shown) {
    people -= outcomes[i].count;
    lost -= outcomes[i].count - Totals(outcomes.subspan(i, 1)).escapes;
  }
  return fmt::format("and {} more{}", grouped(people),
                     lost > 0 ? fmt::format(", {} of them lost", grouped(lost)) : "");
}

}  // namespace wayout::describe
