#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "fire/tick_escape.hpp"
#include "site/scenario_check.hpp"
#include "study/fields.hpp"
#include "study/study.hpp"
#include "study/summary.hpp"
#include "wayout/error.hpp"

namespace wayout::study {
namespace {

// The deadline, the lead or the arrival. It holds one array at a time, except for the lead.
MarginMap margin_by_ticks(const Map& map, Field field, const Limits& limits) {
  MarginMap margin{.field = field};
  std::vector<double> arrivals = fire::tick_arrivals(map, limits);
  const Range range = range_of({.doubles = arrivals.data()}, arrivals.size(), false);
  if (!range.empty()) margin.summary.last_arrival = range.greatest;
  if (field == Field::deadline) arrivals = std::vector<double>();

  std::vector<double> values = fire::tick_deadlines(map, limits);
  tally(values, margin.summary);
  for (const Person& person : map.people())
    margin.deadlines.push_back(
        values[std::size_t{1} * person.start.row * map.cols() + person.start.col]);
  if (field == Field::arrival) values.swap(arrivals);
  for (std::size_t cell = 0; field == Field::lead && cell < values.size(); ++cell)
    values[cell] = values[cell] == kNever ? 0 : arrivals[cell] - values[cell];
  margin.values = Raster::of(map.rows(), map.cols(), std::move(values));
  margin.values.georeference = map.georeference;
  for (const Person& person : map.people())
    margin.of_people.push_back(margin.values.at(person.start.row, person.start.col));
  return margin;
}

// `field` of a cell that is not a wall, from what the last search left there.
double value_of(const TimedModel& model, Field field, std::size_t cell, double quanta) {
  if (field == Field::travel_time) return std::abs(quanta) / model.quanta_per_time();
  const double arrival = model.terrain().arrival_time(cell);
  if (field == Field::arrival) return arrival / model.quanta_per_time();
  if (quanta == kNever) return 0;
  return (arrival - quanta + model.safety()) / model.quanta_per_time();
}

void add_values_of_people(const Map& map, const TimedModel& model, MarginMap& margin) {
  for (std::size_t i = 0; const Person& person : map.people()) {
    const double deadline = margin.deadlines[i++];
    double& value =
        margin.of_people.emplace_back(margin.values.at(person.start.row, person.start.col));
    if (margin.field == Field::deadline) value = deadline;
    if (person.given && (margin.field == Field::arrival || margin.field == Field::lead)) {
      value = model.arrival_at(person) / model.quanta_per_time();
      if (margin.field == Field::lead)
        value = deadline == kNever
                    ? 0
                    : value - deadline - model.time_of(model.set_off()) - person.delay;
    }
    if (margin.field == Field::basin && deadline <= 0) value = kNever;
    if (margin.field == Field::distance) value += person.moved;
    if (margin.field != Field::travel_time) continue;
    if (person.speed) value *= model.terrain().costs.fastest / *person.speed;
    if (person.given)
      value +=
          (model.departure(person).time - model.set_off()) / model.quanta_per_time() - person.delay;
  }
}

int margin_stages(const Map& map, const Scenario& scenario, Field field) {
  const int deadlines = TimedModel::stages(map, scenario) + 1;
  if (field == Field::speed_needed)
    return deadlines * static_cast<int>(speed_steps(scenario).size() + 1);
  if (field == Field::deadline || field == Field::lead || field == Field::arrival ||
      field >= Field::rset)
    return deadlines;
  return deadlines + (field == Field::basin ? 2 : 1);
}

bool goes_by_ticks(const Site& site) {
  return is_plain(site.scenario()) && fire::ticks_apply(site.map());
}

}  // namespace

// One array holds the deadlines, then the walks if they are wanted, and then the result.
MarginMap margin_by_times(const Site& site, Field field, const Limits& limits) {
  const Map& map = site.map();
  const Scenario& scenario = site.scenario();
  ProgressMeter progress(limits, margin_stages(map, scenario, field));
  const TimedModel& model = site.model(progress);
  const auto owner = std::make_shared<TimeField>(model.deadlines(progress));
  const std::span<double> values = owner->span();
  MarginMap margin{.field = field,
                   .values = {map.rows(), map.cols(), std::span<const double>(values), owner,
                              georeference_of(map, scenario)},
                   .summary = {.last_arrival = model.last_arrival()}};
  for (const Person& person : map.people()) {
    margin.deadlines.push_back(
        model.deadline_of(model.departure(person), values[model.terrain().index(person.start)]));
    if (const auto time = model.safe_until(person)) margin.safe_until.push_back(*time);
  }

  // In pieces that stay in the cache from one loop to the next.
  std::array<double, 1024> piece{};
  for (std::size_t first = 0; first < values.size(); first += piece.size()) {
    const std::size_t count = std::min(piece.size(), values.size() - first);
    double* const deadlines = field == Field::deadline ? &values[first] : piece.data();
    rescale(values.subspan(first, count), deadlines, model.set_off(), model.quanta_per_time());
    tally({deadlines, count}, margin.summary);
  }
  switch (field) {
    case Field::deadline:
    case Field::rset:
    case Field::aset_rset:
      break;
    case Field::travel_time:
      model.replace_with_walks(values, -kNever, progress);
      [[fallthrough]];
    case Field::lead:
    case Field::arrival:
      for (std::size_t cell = 0; cell < values.size(); ++cell)
        if (!std::isnan(values[cell])) values[cell] = value_of(model, field, cell, values[cell]);
      break;
    case Field::distance:
      model.replace_with_distances(values, progress);
      break;
    case Field::speed_needed:
      margin.of_people = replace_with_speeds_needed(map, scenario, values, progress);
      break;
    case Field::saves:
      margin.shelter = replace_with_saves(map, model, values, limits, progress);
      break;
    case Field::basin:
      margin.basins = replace_with_basins(model, *owner, progress);
      break;
  }
  if (field != Field::speed_needed) add_values_of_people(map, model, margin);
  progress.finish();
  return margin;
}

MarginMap margin(const Site& site, Field field, const Limits& limits) {
  const Scenario& scenario = site.scenario();
  if (field == Field::basin && scenario.until_safe) {
    Scenario all_the_way = scenario;
    all_the_way.until_safe = false;
    return margin({site.map(), all_the_way}, field, limits);
  }
  check_scenario(site.map(), scenario);
  if (scenario.max_doors && field != Field::arrival)
    throw Error("a margin map does not count doors; leave out ⟦max_doors⟧");
  if (field == Field::distance)
    require_cell_size(site.map(), scenario, "⟦field distance⟧ is in metres");
  if (field >= Field::rset && scenario.until_safe)
    throw Error("this ⟦field⟧ follows people until they are out; leave out ⟦until_safe⟧");
  MarginMap margin = goes_by_ticks(site) && (field == Field::deadline || field == Field::lead ||
                                             field == Field::arrival)
                         ? margin_by_ticks(site.map(), field, limits)
                         : margin_by_times(site, field, limits);
  if (field >= Field::rset || (!site.map().people().empty() && is_crowd(site.map(), scenario)))
    add_crowd(site, limits, margin);
  return margin;
}

Raster arrivals(const Site& site, const Limits& limits) {
  const Map& map = site.drawn();
  if (&map != &site.map()) return arrivals({map, site.scenario()}, limits);
  if (goes_by_ticks(site))
    return Raster::of(map.rows(), map.cols(), fire::tick_arrivals(map, limits));
  ProgressMeter progress(limits, 1);
  return site.model(progress).arrivals();
}

std::int64_t count_over(const MarginMap& margin, double limit, TimeUnit unit) {
  const double length =
      margin.field <= Field::arrival || margin.field >= Field::rset ? length_of(unit) : 1;
  const auto is_over = [&](double value) { return value / length > limit; };
  return std::visit([&](auto values) { return std::ranges::count_if(values, is_over); },
                    margin.values.values);
}

}  // namespace wayout::study

wayout::MarginMap wayout::margin_map(const Map& map, const Scenario& scenario, Field field,
                                     const Limits& limits) {
  Scenario timed = scenario;
  if (field == Field::speed_needed && !is_given(timed.speed))
    timed.speed = study::speed_steps(scenario).back();
  return study::margin({map, std::move(timed)}, field, limits);
}
