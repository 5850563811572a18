#pragma once

#include <optional>
#include <string_view>

namespace wayout::gis {

/// The seconds since 1970 of a date in a file's name, with or without a time, or since midnight of
/// a time alone: 2020-01-31T12:30, 20200131_123000, 31JAN2020 12 30 00, 12h30.
[[nodiscard]] std::optional<double> parse_time_stamp(std::string_view text);

}  // namespace wayout::gis
