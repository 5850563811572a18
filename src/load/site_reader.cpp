#include "load/site_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "gis/ground_scale.hpp"
#include "gis/placement.hpp"
#include "gis/speed_table.hpp"
#include "gis/systems.hpp"
#include "gis/units.hpp"
#include "grid/clearance.hpp"
#include "grid/layers.hpp"
#include "grid/people.hpp"
#include "load/building.hpp"
#include "load/by_floor.hpp"
#include "load/flights.hpp"
#include "load/map_edits.hpp"
#include "load/markers.hpp"
#include "load/memory_check.hpp"
#include "load/place_names.hpp"
#include "load/raster_walls.hpp"
#include "load/road_warnings.hpp"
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

void remove_hazard(Result& result) {
  Map calm = *result.walkable;
  Layers::of(calm).fires = BitGrid();
  result.walkable = std::make_shared<const Map>(std::move(calm));
  result.scenario.arrival = {};
  result.scenario.arrival_unit.reset();
  result.scenario.near_hazard.reset();
}

MapFacts facts_of(const Map& map) {
  const Layers& layers = Layers::of(map);
  return {.has_floors = map.floors() > 1,
          .has_scale = map.georeference.has_value(),
          .has_coordinates = gis::is_placed(map.georeference),
          .burns = layers.fires.any(),
          .has_doors = layers.doors.any(),
          .has_exits = layers.exits.any(),
          .has_people = !map.people().empty(),
          .limits_exits = has_assigned_exits(map) || has_capacities(map),
          .has_only_flights =
              !map.stairs.flights.empty() && map.stairs.up.empty() && map.stairs.down.empty()};
}

}  // namespace

Hazard SiteReader::hazard_of(const Input& input) {
  Raster times = inputs_->original(input);
  const std::size_t cells = std::size_t{1} * times.rows * times.cols;
  const auto [least, greatest] = range_of(samples_of(times, 0), cells, false);
  if (least < 0)
    warnings_.add(
        fmt::format("{} has times below zero, so those cells burn from the start; if "
                    "{} stands for never, give ⟦arrival_nodata {}⟧, or the stored number if the "
                    "file has a scale",
                    times.name, least, least));
  if (2 * std::abs(least) < greatest && !settings_.arrival_nodata && !times.has_nodata &&
      has_plateau(times, greatest))
    warnings_.add(
        fmt::format("{0} has no nodata, and many cells at its last time; if {1} stands for never, "
                    "give ⟦arrival_nodata {1}⟧, or the stored number if the file has a scale",
                    times.name, greatest));
  return inputs_->hazard(std::move(times), input);
}

void SiteReader::set_hazard(const Map& map, std::size_t run, Scenario& scenario) {
  constexpr std::array<std::string_view, 4> kUnits{"ticks", "s", "min", "h"};
  const TimeUnit unit =
      inputs_->arrival_unit().value_or(settings_.speed.empty() ? TimeUnit::tick : TimeUnit::second);
  scenario.near_hazard.reset();
  scenario.arrival = stacked(
      map, NAN, kUnits.at(static_cast<std::size_t>(unit)), [&](std::int32_t floor) -> PerCell {
        const Input* const series = input_on(settings_.frames, floor);
        const Input& input = series != nullptr ? *series : *input_on(settings_.arrival, floor, run);
        if (input.number() != nullptr) return *input.number();
        Hazard hazard = series != nullptr ? inputs_->hazard_of_frames(input) : hazard_of(input);
        if (!bridges_.empty()) {
          if (!hazard.near && inputs_->needs_safe_ground())
            hazard.near = grown_by_a_cell(hazard.times);
          hazard.times =
              bridges_.lifted(hazard.times, map.on_floor(floor, {}).row, series != nullptr);
        }
        if (floor == 0) scenario.near_hazard = std::move(hazard.near);
        // A fault is named in the floor's own file and rows.
        if (map.floors() > 1) static_cast<void>(checked_arrivals(hazard.times));
        return std::move(hazard.times);
      });
  // Bare times are in the solver's unit, even where floors make a raster of them.
  if (std::holds_alternative<Raster>(scenario.arrival))
    scenario.arrival_unit = inputs_->arrival_unit();
}

// Classes become speeds before they are resampled, so that the slowest one wins.
PerCell SiteReader::speed_of(const Input& input) {
  if (input.number() != nullptr) return *input.number();
  Raster speeds = inputs_->original(input);
  if (settings_.speed_table.empty()) {
    if (!inputs_->states_unit(input) && looks_like_classes(speeds))
      throw Error({speeds.name},
                  "these whole numbers look like classes of land cover, and are too fast for m/s; "
                  "give each its speed with ⟦speed_table CSV⟧");
  } else if (const Input& table = settings_.speed_table.front(); table.path() != nullptr) {
    io::Input file = io::Input::open(*table.path());
    file.name_encoding(settings_.encoding.value_or("UTF-8"));
    speeds = gis::speeds_of(speeds, gis::read_speed_table(file), file.name());
  } else {
    speeds = gis::speeds_of(speeds, std::get<SpeedTable>(table.value), "⟦speed_table⟧");
  }
  const bool has_unit = inputs_->states_unit(input) || (!settings_.speed_table.empty() &&
                                                        settings_.speed_table[0].path() != nullptr);
  if (!has_unit && any_value(speeds, [](double speed) { return speed > gis::kFastestRun; }))
    warnings_.add(
        fmt::format("{} has speeds above {} m/s, and nobody runs that fast; if they are km/h, "
                    "divide them by 3.6",
                    speeds.name, gis::kFastestRun));
  speeds = inputs_->fitted(std::move(speeds), input);
  if (gis::is_placed(inputs_->grid().frame().georeference) && settings_.roads.empty())
    warn_of_thin_diagonals(speeds, settings_.moves != 4, warnings_);
  if (input.floor) static_cast<void>(checked_speeds(speeds));
  return speeds;
}

// Costs are resampled as speeds, so that a wall or else the dearest cell wins.
PerCell SiteReader::cost_of(const Input& input) {
  if (input.number() != nullptr) return *input.number();
  const Raster costs = inputs_->original(input);
  const Raster speeds = std::get<Raster>(speeds_of({.cost = costs}));
  if (!inputs_->grid().resamples()) return inputs_->fitted(costs, input);
  return speeds_of({.cost = inputs_->fitted(speeds, input)});
}

Scenario SiteReader::scenario(const Map& map) {
  Scenario scenario = scenario_of(settings_);
  if (settings_.has_arrival()) set_hazard(map, 0, scenario);
  if (!settings_.speed.empty())
    scenario.speed = stacked(map, 0, "m/s", [&](std::int32_t floor) {
      return speed_of(*input_on(settings_.speed, floor));
    });
  if (!settings_.cost.empty())
    scenario.cost = stacked(map, 0, "ticks", [&](std::int32_t floor) {
      return cost_of(*input_on(settings_.cost, floor));
    });
  if (!settings_.elevation.empty())
    scenario.elevation = stacked(map, NAN, "m", [&](std::int32_t floor) -> PerCell {
      const Input& input = *input_on(settings_.elevation, floor);
      if (input.number() != nullptr) return *input.number();
      PerCell heights = inputs_->raster(input);
      if (input.floor) check_elevations(heights);
      return heights;
    });
  return scenario;
}

// A grid that is distorted unevenly is left only where it could not be reprojected.
void SiteReader::set_true_scale(Georeference& grid, Result& result) {
  const gis::Frame& frame = inputs_->grid().frame();
  const std::optional<gis::GroundScale> scale = gis::ground_scale(frame);
  if (!scale)
    warnings_.add(
        fmt::format("{} is taken to have true distances in {}, since it takes GDAL to measure "
                    "them; install it with: {}",
                    frame.name, gis::system_name(grid), gis::kInstallGdal));
  if (!scale || scale->is_true()) return;
  grid.metres_per_unit *= scale->is_even() ? (scale->least + scale->greatest) / 2 : scale->greatest;
  result.assumed.push_back(fmt::format(
      "A metre of {} is {:.3f} to {:.3f} m on the ground here, so a cell counts as {:.4g} m "
      "wide{}.",
      gis::system_name(grid), scale->least, scale->greatest, grid.cell_width * grid.metres_per_unit,
      scale->is_even() ? "" : ", which makes some walks too long"));
}

// Gives `map` the rasters' place. On a map that has one, --cell-size changes the length of a unit
// and not the cells' coordinates, so that results still land on their inputs.
void SiteReader::place(Map& map, Result& result) {
  const std::optional<double> size = settings_.cell_size;
  const gis::Frame& common = inputs_->grid().frame();
  map.georeference = common.georeference;
  if (!gis::is_placed(map.georeference)) {
    if (size) set_cell_size(map, *size, warnings_);
    return;
  }
  Georeference& grid = *map.georeference;
  if (!size) {
    set_true_scale(grid, result);
    return;
  }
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

gis::Frame SiteReader::frame_of(const Map& map) const {
  return {inputs_->grid().frame().name, map.floor_rows(), map.cols(), map.georeference};
}

// Stairs and names belong to the map, so a raster that gives it a place must not move them.
gis::Frame SiteReader::plan_frame_of(const Map& map) const {
  gis::Frame frame = frame_of(map);
  if (is_drawn_ && map.georeference) {
    const CellSize cell(*map.georeference);
    frame.georeference = Georeference{cell.width, cell.height};
  }
  frame.georeference = gis::placed(frame.georeference, frame.rows);
  return frame;
}

std::vector<gis::FeatureFile> SiteReader::read_all(const Inputs& inputs, const gis::Frame& frame) {
  std::vector<gis::FeatureFile> files;
  for (const Input& input : inputs)
    std::ranges::move(inputs_->features(input, frame), std::back_inserter(files));
  return files;
}

std::vector<gis::FeatureFile> SiteReader::read_roads(const Map& map, Result& result) {
  std::vector<gis::FeatureFile> roads = read_all(settings_.roads, frame_of(map));
  for (gis::FeatureFile& file : roads)
    if (std::string sentence = keep_walkable(file); !sentence.empty())
      result.assumed.push_back(std::move(sentence));
  bridges_ = Bridges(roads, map, frame_of(map), settings_.road_width.value_or(kRoadWidth));
  if (!bridges_.empty())
    result.assumed.emplace_back(
        "A bridge passes over walls and water, and is lost with the first of its ends. Nobody gets "
        "onto it, or past it, from the side where it outlasts the ground.");
  warn_of_crossings(roads, map, frame_of(map), warnings_);
  return roads;
}

void SiteReader::add_walls(Markers& markers, const Map& map, const Scenario& scenario,
                           std::span<const gis::FeatureFile> roads) {
  for (const Input& walls : settings_.walls) {
    if (inputs_->is_raster(walls))
      markers.add_walls(inputs_->raster(walls), walls.floor.value_or(0));
    for (const gis::FeatureFile& file : inputs_->features(walls, frame_of(map)))
      markers.add_walls(file);
  }
  if (!settings_.walls.empty())
    warn_of_cuts(
        roads, map, frame_of(map), "⟦walls⟧",
        [&](Position cell) { return map.at(cell) == Cell::wall; }, warnings_);
  if (const Raster* const times = std::get_if<Raster>(&scenario.arrival);
      times && !settings_.frames.empty())
    warn_of_cuts(
        roads, map, frame_of(map), "the hazard of the first frames",
        [&](Position cell) {
          return times->at(cell.row, cell.col) <= 0 && !bridges_.is_side(cell);
        },
        warnings_);
}

// Returns whether there is any.
bool SiteReader::add_exits(Markers& markers, const Map& map, bool opens_walls) {
  bool has_any = false;
  for (const Input& input : settings_.exits) {
    if (inputs_->is_raster(input))
      has_any |= markers.add_exits(inputs_->raster(input), input.floor.value_or(0), opens_walls);
    for (const gis::FeatureFile& file : inputs_->features(input, frame_of(map)))
      has_any |= markers.add_exits(file);
  }
  return has_any;
}

// With the edits, in an order in which each has the last word over those before it.
void SiteReader::add_features(Map& map, std::span<const gis::FeatureFile> roads, Result& result) {
  const gis::Frame frame = frame_of(map);
  const gis::Frame plan = plan_frame_of(map);
  for (const gis::FeatureFile& file : read_all(settings_.stairs, plan))
    add_flights(map, file, plan, radius_, warnings_);
  const PerCell ground = result.scenario.speed;
  if (!roads.empty())
    if (std::string note =
            add_roads(map, result.scenario.speed, roads, frame, settings_, warnings_);
        !note.empty())
      result.grid_notes.push_back(std::move(note));

  Markers markers(map, frame, result.scenario, ground, inputs_->uncovered(), bridges_, settings_,
                  warnings_);
  add_walls(markers, map, result.scenario, roads);
  // Resampling widens both exits and walls, and a wall must never vanish.
  const bool opens_walls = settings_.walls.empty() && result.grid_notes.empty();
  const bool lacks_exits = !add_exits(markers, map, opens_walls) && !settings_.exits.empty();

  std::optional<Settings> edits;
  if (settings_.snap || fills_all_floor(map)) edits = settings_;
  if (fills_all_floor(map)) edits->density.reset();
  gis::FeatureFile persons;
  gis::FeatureFile exits;
  if (settings_.snap) {
    persons = markers.take_points(edits->person);
    exits = markers.take_points(edits->exit);
  }
  apply_edits(map, edits ? *edits : settings_, warnings_);
  static_cast<void>(markers.add_exits(exits));
  if (lacks_exits) {
    warnings_.add(
        "⟦exits⟧ holds no exit; list points, or mark cells with a value other than 0 and nodata");
    keep_border_closed(map);
  }
  add_names(map, read_all(settings_.names, plan), plan, warnings_);
  if (settings_.snap) markers.snap_people_on_map();
  for (const Input& costs : settings_.door_costs)
    set_door_costs(map, costs.floor.value_or(0), inputs_->raster(costs), warnings_);
  if (!persons.features.empty()) markers.add_people(persons);
  for (const Input& people : settings_.people)
    for (const gis::FeatureFile& file : inputs_->features(people, frame))
      result.assumed.push_back(markers.add_people(file));
  result.people_off_grid += markers.people_left_out();
  if (const std::vector<bool>& uncovered = inputs_->uncovered(); !uncovered.empty())
    result.grid_notes.push_back(
        fmt::format("Not every raster covers {} at the edge: {}.",
                    counted(std::ranges::count(uncovered, true), "cell"),
                    markers.close_uncovered()
                        ? "they are walls"
                        : "they repeat the nearest values, so that the edge stays a way out"));
}

bool SiteReader::fills_all_floor(const Map& map) const {
  return settings_.density && map.people().empty() && map.crowd_area.empty() &&
         settings_.person.empty() && settings_.people.empty();
}

// On larger cells a map does not show how wide its openings are.
void SiteReader::add_crowd(Map& map, Result& result) const {
  constexpr double kLargestCell = 1.01;  // metres, with room for a projection's scale
  Scenario& scenario = result.scenario;
  const bool fills = fills_all_floor(map);
  if (!settings_.no_queues && !scenario.flow && is_given(scenario.speed) && map.georeference &&
      (fills || head_count(map) > 1))
    if (const CellSize cell(*map.georeference); std::max(cell.width, cell.height) <= kLargestCell)
      scenario.flow = kUsualFlow;
  if (scenario.flow) scenario.until_safe = false;
  if (fills) {
    mark_floor_with_way_out(map, scenario, settings_.radius.value_or(0));
    fill_with_people(map, *settings_.density, settings_.radius.value_or(0));
    warn_of_empty_rooms(map, warnings_);
    result.assumed.emplace_back("People fill all floor that has a way out.");
  } else if (settings_.density && !map.crowd_area.empty()) {
    const CellSize cell(*map.georeference);
    result.assumed.push_back(fmt::format(
        "The density fills only the {:g} m² where people are painted, and no other floor.",
        static_cast<double>(map.crowd_area.size()) * cell.width * cell.height));
  }
  if (scenario.flow && !map.people().empty())
    result.assumed.push_back(fmt::format(
        "People queue at every narrowing, {:g} to the m², and the lost keep their places. Neither "
        "smoke nor people who come the other way slow anybody.",
        kJamDensity));
}

void SiteReader::read(std::optional<Map> map, bool may_get_floors, Result& result) {
  const gis::WorkingGrid& grid = inputs_.emplace(settings_, map, warnings_).grid();
  int rasters = 0;
  for (const Inputs* const inputs :
       {&settings_.arrival, &settings_.speed, &settings_.cost, &settings_.elevation})
    if (!inputs->empty() && inputs->front().path() != nullptr) ++rasters;
  require_memory_for(settings_, map ? map->rows() : grid.frame().rows, grid.frame().cols, rasters,
                     result.title);
  result.grid_notes = grid.notes();
  std::ranges::move(inputs_->assumed(), std::back_inserter(result.assumed));
  is_drawn_ = map && !gis::is_placed(map->georeference);
  if (!map) map = inputs_->blank_map();
  place(*map, result);
  check_conflicts(Stage::placed, settings_, facts_of(*map), warnings_);
  const std::vector<gis::FeatureFile> roads = read_roads(*map, result);
  result.scenario = scenario(*map);
  add_features(*map, roads, result);
  const std::vector<Position> impassable = add_raster_walls(*map, result.scenario);
  warn_of_odd_heights(
      *map, result.scenario,
      std::ranges::all_of(settings_.elevation,
                          [this](const Input& input) { return inputs_->states_unit(input); }),
      warnings_);
  if (settings_.indoors) {
    keep_indoors(*map, warnings_);
    result.assumed.emplace_back(
        "Floor that joins the map's edge is outdoors, and nobody is there.");
  }
  if (map->floors() > 1 || !may_get_floors) warn_of_dead_stairs(*map, warnings_);
  add_crowd(*map, result);

  result.walkable = result.map = std::make_shared<const Map>(std::move(*map));
  MapFacts facts = facts_of(*result.map);
  const bool is_timed = settings_.is_timed(facts.burns);
  facts.has_queues = result.scenario.flow.has_value();
  if (settings_.command == Command::doors && is_timed) {
    result.scenario.door_holds = result.scenario.door_holds.value_or(0);
    result.scenario.balance = is_crowd(*result.map, result.scenario);
  }
  if (std::optional<Map> thick = settings_.radius > 0
                                     ? thickened(*result.map, impassable, *settings_.radius)
                                     : std::nullopt) {
    if (facts.has_exits && thick->count(Cell::exit) == 0)
      warnings_.add(
          fmt::format("no exit has room for a person of ⟦radius {:g}⟧; widen one with "
                      "⟦exit R,C:R,C⟧, or lower the radius",
                      *settings_.radius));
    result.walkable = std::make_shared<const Map>(std::move(*thick));
    if (is_timed && !settings_.ignore_hazard) spread_fires_as_drawn(*result.map, result.scenario);
  }
  warn_of_closed_flights(*result.walkable, warnings_);
  if (is_timed && settings_.ignore_hazard) remove_hazard(result);
  check_conflicts(Stage::prepared, settings_, facts, warnings_);
  result.site = std::make_shared<const Site>(result.map, result.walkable, result.scenario);
}

}  // namespace wayout::loader
