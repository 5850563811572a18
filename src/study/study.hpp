#pragma once

// What takes a whole field, or several solves, of one site.

#include <optional>
#include <vector>

#include "site/site.hpp"
#include "wayout/margin.hpp"

namespace wayout::study {

/// `margin_map`. For `Field::speed_needed`, the scenario has a speed.
[[nodiscard]] MarginMap margin(const Site& site, Field field, const Limits& limits);
/// The same by the weighted search, which suits any site whose scenario is checked.
[[nodiscard]] MarginMap margin_by_times(const Site& site, Field field, const Limits& limits);

/// The values of `Field::arrival`, among the walls as they are drawn.
[[nodiscard]] Raster arrivals(const Site& site, const Limits& limits);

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
