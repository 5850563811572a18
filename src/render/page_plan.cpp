#include "render/page_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "render/packing.hpp"
#include "render/route_tree.hpp"

namespace wayout::render {
namespace {

/// How long steps take, but for slope. The page stretches each walk to its true time.
class StepTimes {
 public:
  explicit StepTimes(const Result& result)
      : result_(result), speeds_(std::get_if<Raster>(&result.scenario.speed)) {
    const auto& scale = result.map->georeference;
    if (!scale || describe::Clock(result).unit() == TimeUnit::tick) return;
    width_ = scale->cell_width * scale->metres_per_unit;
    height_ = scale->cell_height * scale->metres_per_unit;
    const std::optional<double> stair = result.scenario.stair_length;
    stair_ = stair ? *stair / kStairSpeed : (width_ + height_) / 2;
  }

  [[nodiscard]] double of(Position from, Position to) const {
    const double pace = (pace_at(from) + pace_at(to)) / 2;
    if (result_.map->floor_of(from) != result_.map->floor_of(to))
      return result_.scenario.stair_time.value_or(pace * stair_);
    return pace * std::hypot(height_ * (to.row - from.row), width_ * (to.col - from.col));
  }

  [[nodiscard]] double off_the_map(Position last, Position off) const {
    if (!result_.fire || !result_.map->rules.stepping_off_counts) return 0;
    return pace_at(last) * (last.row == off.row ? width_ : height_);
  }

 private:
  [[nodiscard]] double pace_at(Position cell) const {
    if (speeds_ != nullptr) return 1 / speeds_->at(cell.row, cell.col);
    const double* const speed = std::get_if<double>(&result_.scenario.speed);
    return speed != nullptr ? 1 / *speed : 1;
  }

  const Result& result_;
  const Raster* speeds_;
  double width_ = 1;
  double height_ = 1;
  double stair_ = 1;
};

// For each person: the number of cells of their branch and, if there are any, how many cells they
// share, with whom, and each step as its change of row and column and its time in `unit`s.
// Then the number of opened doors, each as a count of cells and the cells.
std::string pack_plan(const Scene& scene, std::span<const Figure> figures, const StepTimes& times,
                      double unit) {
  constexpr double kLongest = 1e12;
  NumberStream stream;
  for (const Branch& branch : branches_of(figures)) {
    stream.add(branch.cells.size());
    if (branch.cells.empty()) continue;
    stream.add(branch.shared);
    stream.add(branch.parent);
    for (std::size_t i = 1; i < branch.cells.size(); ++i) {
      const Position from = branch.cells[i - 1];
      const Position to = branch.cells[i];
      stream.add_signed(to.row - from.row);
      stream.add_signed(to.col - from.col);
      stream.add(std::llround(std::min(kLongest, times.of(from, to) / unit)));
    }
  }
  stream.add(scene.opened_doors.size());
  for (const std::vector<Position>& door : scene.opened_doors) {
    stream.add(door.size());
    for (const Position cell : door) {
      stream.add(cell.row);
      stream.add(cell.col);
    }
  }
  return stream.packed();
}

// A small part of a usual step.
double time_unit_of(std::span<const Figure> figures, const StepTimes& times) {
  double least = INFINITY;
  for (const Figure& figure : figures) {
    const std::span<const Position> route = figure.outcome.route;
    if (const double time = route.size() > 1 ? times.of(route[0], route[1]) : 0; time > 0)
      least = std::min(least, time);
  }
  return std::isfinite(least) ? least / 64 : 1;
}

void write_waits(io::JsonWriter& json, const Escape& escape) {
  if (escape.waits.empty() || escape.route.empty()) return;
  json.key("waits").begin_array();
  for (const auto& [step, time] : escape.waits)
    json.begin_array().integer(std::max<std::int64_t>(step - 1, 0)).number(time).end_array();
  json.end_array();
}

void write_figure(io::JsonWriter& json, const Scene& scene, std::size_t index,
                  const Figure& figure) {
  const Result& result = scene.result;
  const describe::Outcome& outcome = figure.outcome;
  json.key("start").position(figure.start).key("mark").string(name_of(figure.mark));
  if (const std::string& name = result.map->people()[index].name; !name.empty())
    json.key("name").string(printable(name));
  if (outcome.status == Status::no_room) json.key("noRoom").boolean(true);
  if (outcome.count != 1) json.key("count").integer(outcome.count);
  if (!std::isnan(outcome.time)) json.key("out").number(outcome.time);
  if (std::isfinite(outcome.deadline)) json.key("deadline").number(outcome.deadline);
  if (outcome.deadline_cell) json.key("cut").position(*outcome.deadline_cell);
  if (result.fire) write_waits(json, result.fire->people[index]);
  if (!result.margin || result.margin->field == Field::deadline) return;
  const double value = result.margin->of_people.at(index);
  if (std::isfinite(value)) json.key("value").number(value);
}

}  // namespace

std::string_view name_of(Mark mark) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"patch", "person", "tooLate", "walledIn", "route", "deadlineCell", "fire", "exit", "door",
       "opened", "up", "down", "highlight"});
  return kNames[static_cast<std::size_t>(mark)];
}

std::size_t write_plan(io::JsonWriter& json, const Scene& scene) {
  constexpr std::size_t kBytesAPerson = 130;
  std::vector<Figure> figures = scene.figures;
  for (std::size_t i = 0; const Escape& escape : scene.answer.sample.people) {
    describe::Outcome& outcome = figures[scene.answer.sampled[i++]].outcome;
    outcome.deadline_cell = escape.deadline_cell;
    outcome.route = escape.route;
  }
  const StepTimes times(scene.result);
  const double unit = time_unit_of(figures, times);
  json.key("people").begin_array();
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Figure& figure = figures[i];
    write_figure(json.begin_object(), scene, i, figure);
    if (figure.step_off) {
      json.key("off").position(*figure.step_off).key("offLength");
      json.number(times.off_the_map(figure.outcome.route.back(), *figure.step_off) / unit);
    }
    json.end_object();
  }
  json.end_array().key("worstFirst").begin_array();
  for (const std::size_t i : scene.worst_first) json.integer(static_cast<std::int64_t>(i));
  const std::string plan = pack_plan(scene, figures, times, unit);
  json.end_array().key("setOff").number(scene.result.scenario.delay).key("plan").string(plan);
  return plan.size() + kBytesAPerson * figures.size();
}

}  // namespace wayout::render
