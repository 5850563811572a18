#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "load/gis_inputs.hpp"
#include "load/map_source.hpp"
#include "study/ensemble.hpp"
#include "wayout/ensemble.hpp"

namespace wayout {
namespace {

study::Ensemble ensemble_of(const Result& batch) {
  if (!batch.margin) throw Error("a batch of an ensemble is no margin map; use ⟦command margin⟧");
  study::Ensemble ensemble;
  ensemble.add(*batch.margin);
  if (!batch.share) return ensemble;
  study::Ensemble::State state = ensemble.state();
  state.runs = static_cast<std::uint32_t>(batch.runs);
  auto escapes = state.escapes.begin();
  for (std::int32_t row = 0; row < state.rows; ++row) {
    for (std::int32_t col = 0; col < state.cols; ++col) {
      const double share = batch.share->at(row, col);
      *escapes++ =
          std::isnan(share) ? 0 : static_cast<std::uint32_t>(std::lround(share * state.runs));
    }
  }
  for (std::size_t i = 0; const double share : batch.margin->shares)
    state.escapes_of_people[i++] = static_cast<std::uint32_t>(std::lround(share * state.runs));
  return study::Ensemble(std::move(state));
}

}  // namespace

struct EnsembleMerger::State {
  study::Ensemble ensemble;
  std::vector<std::string> grid_notes;
  std::vector<std::string> grid_warnings;
  std::optional<gis::Frame> frame;
  std::optional<Result> first;
  PerCell last_arrival;
  bool has_way_out = true;
  std::vector<std::vector<std::string>> warnings;  ///< By batch.
};

EnsembleMerger::EnsembleMerger() : state_(std::make_unique<State>()) {}
EnsembleMerger::EnsembleMerger(EnsembleMerger&& other) noexcept = default;
EnsembleMerger::~EnsembleMerger() = default;

std::optional<Result> EnsembleMerger::common_map(const Request& whole) {
  if (whole.map.index() == 0 && !gives_grid(whole.options)) return std::nullopt;
  Warnings warnings;
  loader::Question question(whole);
  const Settings settings = settings_of(whole.command, question.options);
  if (!question.study.file.empty())
    throw Error("a study brings its own hazard; give its map instead, or use ⟦command margin⟧");
  loader::SourceMaps maps(question, settings, warnings);
  std::optional<Map> map = maps.take(0);
  const loader::GisInputs inputs(settings, map, warnings);
  const gis::Frame& grid = inputs.grid().frame();
  if (!gis::is_placed(grid.georeference)) return std::nullopt;
  state_->grid_notes = inputs.grid().notes();
  state_->grid_warnings = warnings.all();
  if (!map) map = inputs.blank_map();
  map->georeference = grid.georeference;
  const auto shared = std::make_shared<const Map>(std::move(*map));
  return Result{.map = shared, .walkable = shared};
}

void EnsembleMerger::add(const Result& batch, std::size_t index) {
  const Raster* const raster = std::get_if<Raster>(&batch.scenario.arrival);
  const std::string name = raster != nullptr && !raster->name.empty()
                               ? raster->name
                               : fmt::format("batch {}", index + 1);
  const Map& map = *batch.map;
  const gis::Frame frame{name, map.rows(), map.cols(), map.georeference};
  if (!state_->frame) state_->frame = frame;
  if (!gis::WorkingGrid(state_->frame, {{frame, gis::Resampling::earliest}},
                        {.trust_tiny_cells = true})
           .notes()
           .empty())
    throw Error({name},
                fmt::format("this batch lies on another grid than {}; solve both on the common map",
                            state_->frame->name));
  state_->ensemble.merge(ensemble_of(batch));
  state_->has_way_out &= batch.has_way_out;
  if (index == 0) state_->first = batch;
  if (index >= state_->warnings.size()) {
    state_->last_arrival = batch.scenario.arrival;
    state_->warnings.resize(index + 1);
  }
  state_->warnings[index] = batch.warnings;
}

Result EnsembleMerger::finish(const Request& whole) {
  if (!state_->first) throw Error("the first batch of this ensemble is missing; add it");
  Warnings warnings;
  loader::Question question(whole);
  const Settings settings = settings_of(whole.command, question.options);
  Result result = loader::SourceMaps(question, settings, warnings).begin_result(0);
  result.study.reset();  // `whole` need not list the runs that were in memory.
  result.map = state_->first->map;
  result.walkable = state_->first->walkable;
  result.scenario = state_->first->scenario;
  result.time_unit = state_->first->time_unit;
  result.scenario.arrival = std::move(state_->last_arrival);
  result.assumed = state_->first->assumed;
  result.people_off_grid = state_->first->people_off_grid;
  // A batch tells only of its own rasters, and of its roads.
  result.grid_notes = state_->grid_notes;
  for (const std::string& note : state_->first->grid_notes)
    if (std::ranges::count(result.grid_notes, note) == 0) result.grid_notes.push_back(note);
  warnings.add(state_->grid_warnings);
  for (const std::vector<std::string>& batch : state_->warnings) warnings.add(batch);
  result.warnings = warnings.all();
  result.has_way_out = state_->has_way_out;
  result.runs = state_->ensemble.runs();
  if (result.runs > 1) result.share = state_->ensemble.share();
  result.margin = std::move(state_->ensemble).worst();
  return result;
}

}  // namespace wayout
