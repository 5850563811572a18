#pragma once

// A unit that a raster states is used, and a setting that contradicts it is refused.

#include <optional>
#include <string>
#include <string_view>

#include "options/settings.hpp"

namespace wayout::loader {

/// What brings the values of `input`, in `unit`, to the unit of the settings, or else to seconds,
/// metres or m/s. Empty if `unit` is none of its kind. `file` is for messages.
[[nodiscard]] std::optional<double> factor_of(const Input& input, std::string_view unit,
                                              const std::string& file, const Settings& settings);

/// Throws `Error` if `unit` is one of time, and --arrival-unit names another.
void require_arrival_unit(std::string_view unit, const std::string& file, const Settings& settings);

}  // namespace wayout::loader
