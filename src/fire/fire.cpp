#include "fire/fire.hpp"

#include "fire/forced_escape.hpp"
#include "fire/forced_ticks.hpp"
#include "fire/tick_escape.hpp"
#include "fire/timed_escape.hpp"
#include "site/scenario_check.hpp"

namespace wayout::fire {

FirePlan escape(const Site& site, const Limits& limits) {
  const Map& map = site.map();
  const Scenario& scenario = site.scenario();
  if (!site.is_variant()) check_scenario(map, scenario);
  const bool may_tick = !site.is_variant();
  if (may_tick && scenario.max_doors && door_waves_apply(map, scenario))
    return escape_by_door_waves(map, *scenario.max_doors, limits);
  if (scenario.max_doors && map.count(Cell::door) > 0) return escape_by_forcing(site, limits);
  if (may_tick && is_plain(scenario) && ticks_apply(map)) return escape_by_ticks(map, limits);
  return escape_by_times(site, limits);
}

}  // namespace wayout::fire
