#pragma once

// What takes a whole field, or several solves, of one site.

#include <optional>
#include <vector>

#include "site/site.hpp"
#include "wayout/run.hpp"

namespace wayout::study {

/// `margin_map`. For `Field::speed_needed`, the scenario has a speed.
[[nodiscard]] MarginMap margin(const Site& site, Field field, const Limits& limits);
/// The same by the weighted search, which suits any site whose scenario is checked.
[[nodiscard]] MarginMap margin_by_times(const Site& site, Field field, const Limits& limits);

/// The values of `Field::arrival`, among the walls as they are drawn.
[[nodiscard]] Raster arrivals(const Site& site, const Limits& limits);

/// False if the rules, a radius or the hazard leave no exit, safe ground or open border.
[[nodiscard]] bool has_way_out(const Site& site, const Limits& limits);

/// The patches of safe ground on which the routes of `plan` end, the smallest first.
[[nodiscard]] std::vector<SafeArea> safe_areas(const Site& site, const FirePlan& plan,
                                               const Limits& limits);

/// Those who stand beside the hazard on a cell that it never reaches.
[[nodiscard]] std::vector<const Person*> near_misses(const Site& site, const Limits& limits);

/// Whether the hazard reaches an open cell of a border that is a way out.
[[nodiscard]] bool has_burning_edge(const Site& site, const Limits& limits);

/// How many cells have a value above `limit`, when times are counted in `unit`.
[[nodiscard]] std::int64_t count_over(const MarginMap& margin, double limit, TimeUnit unit);

/// What to find without each exit.
struct LossQuestion {
  std::optional<Field> field{};  ///< A margin map of it, or else a plan.
  std::optional<double> limit{};
  TimeUnit unit = TimeUnit::tick;  ///< Of `limit`.
  bool verify = false;
};

/// The answer with each exit walled up in turn, the worst first.
[[nodiscard]] std::vector<ExitLoss> exit_losses(const Site& site, const LossQuestion& question,
                                                Limits limits);

}  // namespace wayout::study
