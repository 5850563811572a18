#pragma once

// The search for any scenario, over fields of times.

#include "fire/route_search.hpp"
#include "site/site.hpp"
#include "wayout/fire.hpp"

namespace wayout::fire {

/// What a deadline on the model's clock means for the person at `start`.
[[nodiscard]] Escape outcome_of(const TimedModel& model, const Person& person, double deadline);
/// All but the route and its time.
[[nodiscard]] Escape judge(const TimedModel& model, const TimeField& deadlines,
                           const Person& person, KnownDeadlineCells& known);

[[nodiscard]] FirePlan escape_by_times(const Site& site, const Limits& limits);

}  // namespace wayout::fire
