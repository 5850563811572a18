#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wayout/fire.hpp"
#include "wayout/limits.hpp"
#include "wayout/map.hpp"
#include "wayout/raster.hpp"
#include "wayout/scenario.hpp"

namespace wayout {

enum class Field : std::uint8_t {
  deadline,     ///< +∞ never cut off, zero or less too late already, −∞ walled in.
  travel_time,  ///< The walk to safety if there were no hazard; +∞ walled in.
  lead,         ///< Arrival minus the deadline before any delay; 0 where both are never.
  arrival,      ///< When the hazard comes; +∞ never.
  distance,  ///< Metres to the nearest way out, whatever the speeds, slope and hazard; +∞ if none.
  speed_needed,  ///< The slowest of `Scenario::speed_steps` that gets out; +∞ if none does.
  saves,         ///< How many more of the map's people would escape if the cell were an exit.
  basin,  ///< The way out to take, as a place in `MarginMap::basins` from 1; +∞ if none is safe.
  rset,   ///< When the last of the map's people leaves the cell; NaN if nobody comes.
  aset_rset,  ///< The arrival minus that.
};

/// The cells that leave by one way out: a 4-connected patch of exits or of open border.
struct Basin {
  Position way_out;  ///< Its first cell.
  std::int64_t cells = 0;
};

/// The cells that are not walls, by their deadline.
struct MarginSummary {
  std::int64_t never_cut_off = 0;
  std::int64_t cut_off = 0;
  std::int64_t too_late = 0;
  std::int64_t walled_in = 0;
  double first_cut_off = 0;  ///< The least and greatest deadline among the `cut_off` cells.
  double last_cut_off = 0;
  double last_arrival = 0;      ///< "Never" means "not by this time".
  std::int64_t over_limit = 0;  ///< If `run` is given a limit: the cells whose value is above it.
};

/// Of the sites that save most people, the one that leaves the last of them most time.
struct Shelter {
  Position cell;
  std::int64_t ties = 0;  ///< The sites that save as many, with this one.
  double spare = 0;       ///< How much later all those people could set off.
};

/// Of `Field::aset_rset`.
struct Shortfall {
  std::optional<Position> least_cell{};  ///< The first with the least value, unless none is finite.
  double least = 0;
  std::int64_t failing = 0;  ///< The cells at or below zero.
};

struct MarginMap {
  Field field = Field::deadline;
  Raster values{};  ///< Doubles, with NaN on walls. Times are ticks or seconds.
  MarginSummary summary{};
  std::vector<std::string> warnings{};  ///< For `spell`.
  /// With `door_holds`: for each person, when the hazard comes to their cell, less the safety time.
  std::vector<double> safe_until{};
  std::vector<Basin> basins{};  ///< Of `Field::basin`, in reading order.

  // For each person, with the walk from their given place.
  std::vector<double> deadlines{};  ///< Whatever the field.
  std::vector<double> of_people{};  ///< The field's value.
  std::vector<double> shares{};     ///< Of an ensemble's runs in which they get out.

  std::optional<Shelter> shelter{};  ///< Of `Field::saves`, if any site saves anybody.
  std::optional<Shortfall> shortfall{};
  /// If people queue, or differ in speed or exit: what `escape_fire` says of them, without their
  /// waits and passages. Their `deadlines` are from this. Of an ensemble, each has their worst run.
  std::optional<FirePlan> crowd{};
};

/// The answer with one exit walled up, cut down to what its summary needs.
struct ExitLoss {
  Position exit;  ///< Its first cell.
  /// Each route is only its last cell. For a margin map, it has just statuses and deadlines.
  std::optional<FirePlan> fire{};
  std::optional<MarginMap> margin{};  ///< Without its values.
  double greatest = 0;                ///< Of those that are finite, and the first cell that has it.
  std::optional<Position> greatest_cell{};
};

/// Finds `field` for every cell of `map`, in one backward pass from the ways out. Each value is for
/// somebody alone, but those of `rset` and `aset_rset`.
/// Throws `Error` if the scenario contradicts itself or the map.
///
/// Near-linear in the cells.
[[nodiscard]] MarginMap margin_map(const Map& map, const Scenario& scenario = {},
                                   Field field = Field::deadline, const Limits& limits = {});

}  // namespace wayout
