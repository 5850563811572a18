#pragma once

// The fields that take more than the deadlines and one walk. Each has NaN on walls.

#include <span>
#include <vector>

#include "site/site.hpp"
#include "wayout/limits.hpp"
#include "wayout/margin.hpp"

namespace wayout::study {

/// The scenario's speed steps or the default ones, slowest first.
[[nodiscard]] std::vector<double> speed_steps(const Scenario& scenario);

/// Turns any field of the model into `Field::speed_needed`. For each speed it uses the stages of a
/// `TimedModel` and one more. Returns the speed that each person needs.
[[nodiscard]] std::vector<double> replace_with_speeds_needed(const Map& map,
                                                             const Scenario& scenario,
                                                             std::span<double> field,
                                                             ProgressMeter& progress);

/// Turns deadlines into `Field::saves`. One stage of `progress`. Linear in the cells that can still
/// be reached from each cell on which somebody is lost.
[[nodiscard]] std::optional<Shelter> replace_with_saves(const Map& map, const TimedModel& model,
                                                        std::span<double> field,
                                                        const Limits& limits,
                                                        ProgressMeter& progress);

/// Turns deadlines into `Field::basin`, for a model without `until_safe`. Two stages of `progress`.
[[nodiscard]] std::vector<Basin> replace_with_basins(const TimedModel& model, TimeField& field,
                                                     ProgressMeter& progress);

/// Gives `margin` the plan of the site's people, and from it their deadlines, and the values of
/// `Field::rset` or `Field::aset_rset`.
void add_crowd(const Site& site, const Limits& limits, MarginMap& margin);

/// Frees what only a replay needs.
void forget_queueing(Escape& escape);

}  // namespace wayout::study
