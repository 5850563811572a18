#include "fire/timed_escape.hpp"

#include <algorithm>
#include <utility>

#include "fire/direct_routes.hpp"
#include "fire/route_search.hpp"

namespace wayout::fire {

// Somebody who stands where the speed is zero is walled in.
Escape outcome_of(const TimedModel& model, const Person& person, double deadline) {
  Escape escape{.start = person.start, .deadline = -kNever};
  if (deadline > -kNever) {
    const Departure departure = model.departure(person);
    escape.status = departure.beats(deadline) ? Status::escapes : Status::too_late;
    escape.deadline = model.deadline_of(departure, deadline);
    if (departure.latest < deadline) escape.deadline_cell = departure.cause;
  }
  if (escape.status != Status::escapes) escape.safe_until = model.safe_until(person);
  return escape;
}

Escape judge(const TimedModel& model, const TimeField& deadlines, const Person& person,
             KnownDeadlineCells& known) {
  const double deadline = deadlines[model.terrain().index(person.start)];
  Escape escape = outcome_of(model, person, deadline);
  if (std::isfinite(deadline) && !escape.deadline_cell)
    escape.deadline_cell = deadline_cell(model, deadlines, person.start, &known);
  return escape;
}

namespace {

std::vector<Escape> escapes_by_fields(const Map& map, const TimedModel& model, const Limits& limits,
                                      ProgressMeter& progress) {
  const TimeField deadlines = model.deadlines(progress);
  std::vector<Escape> people;
  KnownDeadlineCells known;
  progress.begin_stage(map.people().size());
  for (const Person& person : map.people()) {
    people.push_back(judge(model, deadlines, person, known));
    progress.advance(1, std::size_t{1} * map.rows() + map.cols());
  }
  if (std::ranges::count(people, Status::escapes, &Escape::status) != 0)
    add_routes(model, deadlines, model.set_offs(map.people()), people, limits, progress);
  return people;
}

}  // namespace

FirePlan escape_by_times(const Site& site, const Limits& limits) {
  const Map& map = site.map();
  const Scenario& scenario = site.scenario();
  ProgressMeter progress(limits, TimedModel::stages(map, scenario) + 4);
  const TimedModel& model = site.model(progress);
  std::optional<std::vector<Escape>> direct;
  if (!site.is_variant() && direct_routes_pay(map) && direct_routes_apply(map, scenario))
    direct = direct_routes(map, model, model.terrain().size(), progress);
  FirePlan plan{direct ? std::move(*direct) : escapes_by_fields(map, model, limits, progress)};
  progress.finish();
  return plan;
}

}  // namespace wayout::fire
