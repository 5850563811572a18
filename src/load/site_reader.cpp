#include "load/site_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "gis/placement.hpp"
#include "gis/speed_table.hpp"
#include "gis/systems.hpp"
#include "grid/layers.hpp"
#include "load/building.hpp"
#include "load/by_floor.hpp"
#include "load/map_edits.hpp"
#include "load/markers.hpp"
#include "load/memory_check.hpp"
#include "load/raster_walls.hpp"
#include "load/roads.hpp"
#include "options/conflicts.hpp"
#include "site/radius.hpp"
#include "site/scenario_check.hpp"
#include "site/site.hpp"

namespace wayout::loader {
namespace {

template <typename Test>
bool any_value(const Raster& raster, Test test) {
  return std::visit([&](auto samples) { return std::ranges::any_of(samples, test); },
                    raster.values);
}

bool looks_like_classes(const Raster& speeds) {
  constexpr double kFasterThanAnyCar = 70;
  return !any_value(speeds, [](double speed) { return speed > std::floor(speed); }) &&
         any_value(speeds, [](double speed) { return speed > kFasterThanAnyCar; });
}

// Some programs write their last time, or a large number, for never. A sample of the cells tells.
bool has_plateau(const Raster& times, double greatest) {
  constexpr std::size_t kSamples = 10'007;
  return std::visit(
      [&](auto values) {
        std::size_t seen = 0;
        std::size_t on_top = 0;
        for (std::size_t cell = 0; cell < values.size();
             cell += (values.size() / kSamples) | 1, ++seen) {
          if (!std::isfinite(values[cell])) return false;
          on_top += values[cell] == greatest ? 1 : 0;
        }
        return on_top >= 3 && 3 * on_top >= seen;
      },
      times.values);
}

MapFacts facts_of(const Map& map) {
  const Layers& layers = Layers::of(map);
  return {.has_floors = map.floors() > 1,
          .has_scale = map.georeference.has_value(),
          .has_coordinates = gis::is_placed(map.georeference),
          .burns = layers.fires.any(),
          .has_doors = layers.doors.any(),
          .has_exits = layers.exits.any(),
          .has_people = !map.people().empty()};
}

}  // namespace

PerCell SiteReader::arrival_of(const Input& input) {
  if (input.number() != nullptr) return *input.number();
  Raster times = inputs_->original(input);
  const std::size_t cells = std::size_t{1} * times.rows * times.cols;
  const auto [least, greatest] = range_of(samples_of(times, 0), cells, false);
  if (least < 0)
    warnings_.add(
        fmt::format("{} has times below zero, so those cells burn from the start; if "
                    "{} stands for never, give ⟦arrival_nodata {}⟧, or the stored number if the "
                    "file has a scale",
                    times.name, least, least));
  if (2 * std::abs(least) < greatest && !settings_.arrival_nodata && has_plateau(times, greatest))
    warnings_.add(
        fmt::format("{0} has no nodata, and many cells at its last time; if {1} stands for never, "
                    "give ⟦arrival_nodata {1}⟧, or the stored number if the file has a scale",
                    times.name, greatest));
  return inputs_->fitted(std::move(times), input);
}

PerCell SiteReader::arrival(const Map& map, std::size_t run) {
  return stacked(map, NAN, [&](std::int32_t floor) -> PerCell {
    const Input* const series = input_on(settings_.frames, floor);
    PerCell times = series == nullptr ? arrival_of(*input_on(settings_.arrival, floor, run))
                    : series->number() != nullptr ? PerCell(*series->number())
                                                  : inputs_->arrivals_of_frames(*series);
    // A fault is named in the floor's own file and rows.
    if (map.floors() > 1) static_cast<void>(checked_arrivals(times));
    return times;
  });
}

// Classes become speeds before they are resampled, so that the slowest one wins.
PerCell SiteReader::speed_of(const Input& input) {
  if (input.number() != nullptr) return *input.number();
  Raster speeds = inputs_->original(input);
  if (settings_.speed_table.empty()) {
    if (looks_like_classes(speeds))
      warnings_.add(
          fmt::format("{} is read as speeds in m/s, but looks like classes of land "
                      "cover; if it is, add ⟦speed_table⟧",
                      speeds.name));
  } else if (const Input& table = settings_.speed_table.front(); table.path() != nullptr) {
    io::Input file = io::Input::open(*table.path());
    file.name_encoding(settings_.encoding.value_or(""));
    speeds = gis::speeds_of(speeds, gis::read_speed_table(file), file.name());
  } else {
    speeds = gis::speeds_of(speeds, std::get<SpeedTable>(table.value), "⟦speed_table⟧");
  }
  speeds = inputs_->fitted(std::move(speeds), input);
  if (gis::is_placed(inputs_->grid().frame().georeference) && settings_.roads.empty())
    warn_of_thin_diagonals(speeds, settings_.moves > 4, warnings_);
  if (input.floor) static_cast<void>(checked_speeds(speeds));
  return speeds;
}

Scenario SiteReader::scenario(const Map& map) {
  Scenario scenario = scenario_of(settings_);
  if (settings_.has_arrival()) scenario.arrival = arrival(map, 0);
  // Bare times are in the solver's unit, even where floors make a raster of them.
  if (std::holds_alternative<Raster>(scenario.arrival) && !scenario.arrival_unit &&
      std::ranges::all_of(settings_.arrival, &Input::number))
    scenario.arrival_unit = settings_.speed.empty() ? TimeUnit::tick : TimeUnit::second;
  if (!settings_.speed.empty())
    scenario.speed = stacked(
        map, 0, [&](std::int32_t floor) { return speed_of(*input_on(settings_.speed, floor)); });
  if (!settings_.elevation.empty())
    scenario.elevation = stacked(map, NAN, [&](std::int32_t floor) -> PerCell {
      const Input& input = *input_on(settings_.elevation, floor);
      if (input.number() != nullptr) return *input.number();
      PerCell heights = inputs_->raster(input);
      if (input.floor) check_elevations(heights);
      return heights;
    });
  if (settings_.command == Command::doors && settings_.is_timed)
    scenario.door_holds = scenario.door_holds.value_or(0);
  return scenario;
}

// Gives `map` the rasters' place. On a map that has one, --cell-size changes the length of a unit
// and not the cells' coordinates, so that results still land on their inputs.
void SiteReader::place(Map& map) {
  const std::optional<double> size = settings_.cell_size;
  const gis::Frame& common = inputs_->grid().frame();
  map.georeference = common.georeference;
  if (!gis::is_placed(map.georeference)) {
    if (size) set_cell_size(map, *size, warnings_);
    return;
  }
  Georeference& grid = *map.georeference;
  if (gis::stretches_distances(grid))
    warnings_.add(
        "a system like Web Mercator stretches distances, by 41% at 45° of latitude, so walks seem "
        "longer than "
        "they are; give ⟦resolution METRES⟧ to work in the local UTM zone");
  if (!size) return;
  check_cell_size(*size);
  if (std::abs(grid.cell_width / grid.cell_height - 1) > 1e-6)
    throw Error({common.name},
                "the cells are not square, so ⟦cell_size⟧ cannot give their size; leave it out");
  const double metres = *size;
  if (const double own = grid.cell_width * grid.metres_per_unit; std::abs(own / metres - 1) > 1e-6)
    warnings_.add(fmt::format("⟦cell_size {:g}⟧ replaces the cell size of {:g} m that {} has",
                              metres, own, common.name));
  grid.metres_per_unit = metres / grid.cell_width;
}

// With the edits, in an order in which each has the last word over those before it.
void SiteReader::add_features(Map& map, Result& result) {
  const gis::Frame frame{inputs_->grid().frame().name, map.floor_rows(), map.cols(),
                         map.georeference};
  std::vector<gis::FeatureFile> roads;
  for (const Input& input : settings_.roads) roads.push_back(inputs_->features(input, frame));
  if (!roads.empty())
    if (std::string note =
            add_roads(map, result.scenario.speed, roads, frame, settings_, warnings_);
        !note.empty())
      result.grid_notes.push_back(std::move(note));

  Markers markers(map, frame, result.scenario, inputs_->uncovered(), settings_.snap, warnings_);
  for (const Input& walls : settings_.walls)
    inputs_->is_raster(walls) ? markers.add_walls(inputs_->raster(walls), walls.floor.value_or(0))
                              : markers.add_walls(inputs_->features(walls, frame));
  // Resampling widens both exits and walls, and a wall must never vanish.
  const bool opens_walls = settings_.walls.empty() && result.grid_notes.empty();
  bool lacks_exits = !settings_.exits.empty();
  for (const Input& exits : settings_.exits)
    if (inputs_->is_raster(exits)
            ? markers.add_exits(inputs_->raster(exits), exits.floor.value_or(0), opens_walls)
            : markers.add_exits(inputs_->features(exits, frame)))
      lacks_exits = false;

  std::optional<Settings> edits;
  gis::FeatureFile persons;
  if (settings_.snap) {
    persons = markers.take_points(edits.emplace(settings_).person);
    static_cast<void>(markers.add_exits(markers.take_points(edits->exit)));
  }
  apply_edits(map, edits ? *edits : settings_, warnings_);
  if (lacks_exits)
    warnings_.add(fmt::format(
        "⟦exits⟧ holds no exit{}; list points, or mark cells with a value other than 0 and nodata",
        map.border_is_way_out() && !result.scenario.safe_ground
            ? ", so the map's edge is the way out unless you add ⟦no_border⟧"
            : ""));
  for (const Input& costs : settings_.door_costs)
    set_door_costs(map, costs.floor.value_or(0), inputs_->raster(costs), warnings_);
  if (!persons.features.empty()) markers.add_people(persons);
  for (const Input& people : settings_.people)
    result.people_off_grid += markers.add_people(inputs_->features(people, frame));
  if (const std::vector<bool>& uncovered = inputs_->uncovered(); !uncovered.empty())
    result.grid_notes.push_back(
        fmt::format("Not every raster covers {} at the edge: {}.",
                    counted(std::ranges::count(uncovered, true), "cell"),
                    markers.close_uncovered()
                        ? "they are walls"
                        : "they repeat the nearest values, so that the edge stays a way out"));
}

void SiteReader::read(std::optional<Map> map, bool may_get_floors, Result& result) {
  const gis::WorkingGrid& grid = inputs_.emplace(settings_, map, warnings_).grid();
  int rasters = 0;
  for (const Inputs* const inputs : {&settings_.arrival, &settings_.speed, &settings_.elevation})
    if (!inputs->empty() && inputs->front().path() != nullptr) ++rasters;
  require_memory_for(settings_, map ? map->rows() : grid.frame().rows, grid.frame().cols, rasters,
                     result.title);
  result.grid_notes = grid.notes();
  if (!map) map.emplace(grid.frame().rows, grid.frame().cols);
  place(*map);
  check_conflicts(Stage::placed, settings_, facts_of(*map), warnings_);
  result.scenario = scenario(*map);
  add_features(*map, result);
  const std::vector<Position> impassable = add_raster_walls(*map, result.scenario);
  warn_of_odd_heights(*map, result.scenario, warnings_);
  if (settings_.indoors) keep_indoors(*map, warnings_);
  if (map->floors() > 1 || !may_get_floors) warn_of_dead_stairs(*map, warnings_);

  result.walkable = result.map = std::make_shared<const Map>(std::move(*map));
  MapFacts facts = facts_of(*result.map);
  if (std::optional<Map> thick = settings_.radius > 0
                                     ? thickened(*result.map, impassable, *settings_.radius)
                                     : std::nullopt) {
    facts.is_narrowed = true;
    if (facts.has_exits && thick->count(Cell::exit) == 0)
      warnings_.add(
          fmt::format("no exit has room for a person of ⟦radius {:g}⟧; widen one with "
                      "⟦exit R,C:R,C⟧, or lower the radius",
                      *settings_.radius));
    result.walkable = std::make_shared<const Map>(std::move(*thick));
    if (settings_.is_timed) spread_fires_as_drawn(*result.map, result.scenario);
  }
  check_conflicts(Stage::prepared, settings_, facts, warnings_);
  result.site = std::make_shared<const Site>(result.map, result.walkable, result.scenario);
}

}  // namespace wayout::loader
