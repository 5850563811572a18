#include "grid/straight_walk.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/people.hpp"

namespace wayout {
namespace {

// A line through a corner meets all four cells there, however it is rounded.
constexpr double kCorner = 1e-9;

// The shares of the way from `from` to `to` that lie between `index` and `index + 1`.
std::pair<double, double> shares_within(std::int32_t index, double from, double to) {
  if (from == to) return {0, 1};
  const auto [first, last] = std::minmax(
      {(index - kCorner - from) / (to - from), (index + 1 + kCorner - from) / (to - from)});
  return {std::max(first, 0.0), std::min(last, 1.0)};
}

std::pair<std::int32_t, std::int32_t> indices_between(double one, double other) {
  return {static_cast<std::int32_t>(std::floor(std::min(one, other) - kCorner)),
          static_cast<std::int32_t>(std::floor(std::max(one, other) + kCorner))};
}

}  // namespace

std::vector<Crossing> cells_between(const Map& map, Spot from, Spot to) {
  std::vector<Crossing> crossings;
  const auto [top, bottom] = indices_between(from.down, to.down);
  for (std::int32_t row = top; row <= bottom; ++row) {
    const auto [first, last] = shares_within(row, from.down, to.down);
    const auto [left, right] = indices_between(std::lerp(from.across, to.across, first),
                                               std::lerp(from.across, to.across, last));
    for (std::int32_t col = left; col <= right; ++col) {
      const auto [enters, leaves] = shares_within(col, from.across, to.across);
      if (map.contains({row, col}))
        crossings.push_back({{row, col}, std::max(first, enters), std::min(last, leaves)});
    }
  }
  return crossings;
}

bool has_own_departures(const Map& map) {
  return !map.moved_exits.empty() || has_own_delays(map) ||
         std::ranges::any_of(map.people(), [](const Person& one) { return one.given.has_value(); });
}

}  // namespace wayout
