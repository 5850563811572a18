#include "study/ensemble.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "grid/samples.hpp"
#include "study/summary.hpp"
#include "wayout/error.hpp"

namespace wayout::study {
namespace {

std::size_t cells_of(std::int32_t rows, std::int32_t cols) {
  return static_cast<std::size_t>(std::max(rows, 0)) * static_cast<std::size_t>(std::max(cols, 0));
}

// A cell stays a wall only if it is one in every run.
double worse(double first, double second) {
  return std::isnan(first) || second < first ? second : first;
}

}  // namespace

Ensemble::Ensemble(State state) : state_(std::move(state)) {
  const std::size_t cells = state_.runs == 0 ? 0 : cells_of(state_.rows, state_.cols);
  if (state_.worst.size() != cells || state_.escapes.size() != cells)
    throw Error(
        fmt::format("an ensemble of {} on {}×{} cells needs arrays of {} values, not {} "
                    "and {}",
                    counted(state_.runs, "run"), state_.rows, state_.cols, cells,
                    state_.worst.size(), state_.escapes.size()));
  if (std::ranges::any_of(state_.escapes, [&](std::uint32_t runs) { return runs > state_.runs; }))
    throw Error("a cell of this ensemble gets out in more runs than the ensemble has");
}

void Ensemble::add(const MarginMap& run) {
  if (run.field != Field::deadline)
    throw Error("an ensemble combines deadlines; use ⟦field deadline⟧, or one ⟦arrival⟧ raster");
  const Raster& raster = run.values;
  std::visit(
      [&](auto deadlines) {
        if (deadlines.size() != cells_of(raster.rows, raster.cols))
          throw Error("this run's values do not fill its rows and columns");
        admit(raster.rows, raster.cols, run.summary.last_arrival, run.warnings,
              raster.georeference);
        for (std::size_t cell = 0; cell < deadlines.size(); ++cell) {
          state_.worst[cell] = worse(state_.worst[cell], deadlines[cell]);
          state_.escapes[cell] += deadlines[cell] > 0 ? 1 : 0;
        }
      },
      raster.values);
  std::vector<std::uint32_t> escapes(run.deadlines.size());
  std::ranges::transform(run.deadlines, escapes.begin(), [](double time) { return time > 0; });
  add_people(run.deadlines, escapes);
  add_crowd(run.crowd);
  ++state_.runs;
}

void Ensemble::merge(const Ensemble& other) {
  const State& part = other.state_;
  if (part.runs == 0) return;
  admit(part.rows, part.cols, part.last_arrival, part.warnings, part.georeference);
  for (std::size_t cell = 0; cell < part.worst.size(); ++cell) {
    state_.worst[cell] = worse(state_.worst[cell], part.worst[cell]);
    state_.escapes[cell] += part.escapes[cell];
  }
  add_people(part.worst_of_people, part.escapes_of_people);
  add_crowd(part.crowd);
  state_.runs += part.runs;
}

void Ensemble::add_people(std::span<const double> worst, std::span<const std::uint32_t> escapes) {
  state_.worst_of_people.resize(worst.size(), kWall);
  state_.escapes_of_people.resize(worst.size());
  for (std::size_t i = 0; i < worst.size(); ++i) {
    state_.worst_of_people[i] = worse(state_.worst_of_people[i], worst[i]);
    state_.escapes_of_people[i] += escapes[i];
  }
}

void Ensemble::add_crowd(const std::optional<FirePlan>& crowd) {
  if (!crowd) return;
  if (!state_.crowd) state_.crowd = FirePlan{crowd->people};
  const auto fortune = [](const Escape& one) {
    return std::tuple(saved_of(one, INT64_MAX), one.deadline, -one.time);
  };
  for (std::size_t i = 0; Escape & worst : state_.crowd->people)
    if (const Escape& other = crowd->people.at(i++); fortune(other) < fortune(worst)) worst = other;
}

MarginMap Ensemble::worst() const& {
  require_runs();
  Ensemble copy = *this;
  return std::move(copy).worst();
}

MarginMap Ensemble::worst() && {
  require_runs();
  State state = std::exchange(state_, {});
  MarginMap result{.summary = {.last_arrival = state.last_arrival},
                   .warnings = std::move(state.warnings)};
  result.crowd = std::move(state.crowd);
  result.deadlines = result.of_people = std::move(state.worst_of_people);
  for (const double escapes : state.escapes_of_people)
    result.shares.push_back(escapes / state.runs);
  tally(state.worst, result.summary);
  result.values = Raster::of(state.rows, state.cols, std::move(state.worst));
  result.values.georeference = std::move(state.georeference);
  return result;
}

Raster Ensemble::share() const {
  require_runs();
  const double runs = state_.runs;
  std::vector<float> shares(state_.escapes.size());
  for (std::size_t cell = 0; cell < shares.size(); ++cell)
    shares[cell] =
        static_cast<float>(std::isnan(state_.worst[cell]) ? kWall : state_.escapes[cell] / runs);
  Raster raster = Raster::of(state_.rows, state_.cols, std::move(shares));
  raster.georeference = state_.georeference;
  return raster;
}

// Takes in all but the cells of one or more runs.
void Ensemble::admit(std::int32_t rows, std::int32_t cols, double last_arrival,
                     const std::vector<std::string>& warnings,
                     const std::optional<Georeference>& place) {
  if (state_.runs == 0) {
    state_ = {rows,
              cols,
              0,
              std::vector(cells_of(rows, cols), kWall),
              std::vector<std::uint32_t>(cells_of(rows, cols)),
              last_arrival};
  } else if (rows != state_.rows || cols != state_.cols) {
    throw Error(
        fmt::format("this run has {}×{} cells, but the ensemble's have {}×{}; put every "
                    "run on the same grid",
                    rows, cols, state_.rows, state_.cols));
  }
  state_.last_arrival = std::max(state_.last_arrival, last_arrival);
  if (!state_.georeference) state_.georeference = place;
  for (const std::string& warning : warnings) {
    const auto next = std::ranges::lower_bound(state_.warnings, warning);
    if (next == state_.warnings.end() || *next != warning) state_.warnings.insert(next, warning);
  }
}

void Ensemble::require_runs() const {
  if (state_.runs == 0) throw Error("the ensemble has no runs; give at least one arrival raster");
}

}  // namespace wayout::study
