#pragma once

// Units as files spell them. Each is empty for a word that is no such unit.

#include <optional>
#include <string_view>

namespace wayout::gis {

/// Also of "hours since 2020-01-01".
[[nodiscard]] std::optional<double> seconds_in(std::string_view unit);
[[nodiscard]] std::optional<double> metres_in(std::string_view unit);
[[nodiscard]] std::optional<double> metres_a_second_in(std::string_view unit);

/// Whether numbers in `unit` are a density, a share or thousands, and so no counts of people.
[[nodiscard]] bool is_no_head_count(std::string_view unit);

/// In m/s. Nobody has run faster.
constexpr double kFastestRun = 12.5;

}  // namespace wayout::gis
