#pragma once

#include <string>
#include <vector>

#include "site/timed_model.hpp"
#include "wayout/fire.hpp"
#include "wayout/map.hpp"
#include "wayout/scenario.hpp"

namespace wayout::fire {

/// Simulators leave built-up land unburnt, so a house next to the flames reads as safe for ever.
/// Warns of people in such a place, unless the scenario has a buffer.
[[nodiscard]] std::vector<std::string> warn_of_unreached_cells(const Map& map,
                                                               const Scenario& scenario,
                                                               const Terrain& terrain);

/// The edge of an arrival raster is only where its data stop. Adds a warning to `plan` if a route
/// steps off the map from a cell that the hazard reaches.
void warn_of_routes_off_the_edge(const Map& map, const Scenario& scenario, const TimedModel& model,
                                 FirePlan& plan);

/// Those of near misses, and one if the hazard reaches an edge that counts as a way out.
[[nodiscard]] std::vector<std::string> margin_warnings(const Map& map, const Scenario& scenario,
                                                       const TimedModel& model);

}  // namespace wayout::fire
