#pragma once

#include <optional>
#include <string>

#include "wayout/doors.hpp"
#include "wayout/fire.hpp"

namespace wayout {

// The verifier replays a plan one cell at a time, and shares no code with the solvers. It checks
// that the plan can be carried out as stated, not that it is the best. Each function returns the
// first fault as a sentence, or nothing if the plan holds. Near-linear in the cells.

/// Also recomputes every status and deadline. `scenario` must be one that `escape_fire` accepts.
/// Unless all times are whole ticks, it allows them a millionth for rounding. A buffer multiplies
/// the cost by the cells that it covers.
///
/// For a crowd it checks that whoever is said to escape does, with widths that it measures itself.
/// If a radius has thickened the walls of `map`, it measures them on `drawn`.
[[nodiscard]] std::optional<std::string> find_fault(const Map& map, const FirePlan& plan,
                                                    const Scenario& scenario = {},
                                                    const Map* drawn = nullptr);

[[nodiscard]] std::optional<std::string> find_fault(const Map& map, const DoorPlan& plan);

/// Also checks that nobody is left behind whom other doors would save.
[[nodiscard]] std::optional<std::string> find_fault(const Map& map, const TimedDoorPlan& plan,
                                                    const Scenario& scenario = {},
                                                    const Map* drawn = nullptr);

}  // namespace wayout
