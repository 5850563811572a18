#include <algorithm>
#include <cmath>
#include <utility>

#include "site/scenario_check.hpp"
#include "study/fields.hpp"

namespace wayout::study {
namespace {

// `speed`, with its fastest cell at `top`.
PerCell scaled_to(const PerCell& speed, double top) {
  const Raster* const raster = std::get_if<Raster>(&speed);
  if (raster == nullptr) return top;
  const double fastest = std::max(checked_speeds(speed).greatest, kSmallestNumber);
  const Samples samples = samples_of(speed, 1);
  std::vector<double> speeds(std::size_t{1} * raster->rows * raster->cols);
  for (std::size_t cell = 0; cell < speeds.size(); ++cell)
    speeds[cell] = samples[cell] / fastest * top;
  Raster scaled = Raster::of(raster->rows, raster->cols, std::move(speeds));
  scaled.georeference = raster->georeference;
  return scaled;
}

}  // namespace

std::vector<double> speed_steps(const Scenario& scenario) {
  if (scenario.speed_steps.empty()) return {kSpeedSteps.begin(), kSpeedSteps.end()};
  std::vector<double> steps = scenario.speed_steps;
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return steps;
}

std::vector<double> replace_with_speeds_needed(const Map& map, const Scenario& scenario,
                                               std::span<double> field, ProgressMeter& progress) {
  std::size_t undecided = 0;
  for (double& value : field) {
    if (std::isnan(value)) continue;
    if (value > -kNever) ++undecided;
    value = kNever;
  }
  std::vector<double> of_people;
  for (const Person& person : map.people()) {
    of_people.push_back(field[std::size_t{1} * person.start.row * map.cols() + person.start.col]);
    if (person.given) ++undecided;
  }
  for (const double speed : speed_steps(scenario)) {
    if (undecided == 0) break;
    Scenario at_speed = scenario;
    at_speed.speed = scaled_to(scenario.speed, speed);
    const TimedModel model(map, at_speed, progress);
    const TimeField deadlines = model.deadlines(progress);
    for (std::size_t cell = 0; cell < field.size(); ++cell)
      if (field[cell] == kNever && deadlines[cell] > model.set_off()) {
        field[cell] = speed;
        --undecided;
      }
    for (std::size_t i = 0; const Person& person : map.people())
      if (double& needed = of_people[i++];
          needed == kNever &&
          model.departure(person).beats(deadlines[model.terrain().index(person.start)]))
        needed = speed;
  }
  return of_people;
}

}  // namespace wayout::study
