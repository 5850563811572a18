#pragma once

// What a map's people are like, taken together. Each is linear in them.

#include <algorithm>
#include <cstdint>

#include "wayout/map.hpp"

namespace wayout {

/// With each `Person::count`.
[[nodiscard]] inline std::int64_t head_count(const Map& map) {
  std::int64_t people = 0;
  for (const Person& person : map.people()) people += person.count;
  return people;
}

[[nodiscard]] inline bool has_own_speeds(const Map& map) {
  return std::ranges::any_of(map.people(), [](const Person& one) { return one.speed.has_value(); });
}

[[nodiscard]] inline bool has_own_delays(const Map& map) {
  return std::ranges::any_of(map.people(), [](const Person& one) { return one.delay != 0; });
}

[[nodiscard]] inline bool has_assigned_exits(const Map& map) {
  return std::ranges::any_of(map.people(), [](const Person& one) { return !one.exit.empty(); });
}

/// A file's rows that are off the map have an index too, so there may be gaps.
[[nodiscard]] inline std::int64_t next_person_index(const Map& map) {
  return map.people().empty()
             ? 0
             : std::ranges::max_element(map.people(), {}, &Person::index)->index + 1;
}

[[nodiscard]] inline bool has_capacities(const Map& map) {
  return std::ranges::any_of(map.exit_names.capacities,
                             [](const auto& capacity) { return capacity.has_value(); });
}

}  // namespace wayout
