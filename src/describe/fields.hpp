#pragma once

// The words and units of each field of a margin map.

#include <cstdint>
#include <string>
#include <string_view>

#include "describe/clock.hpp"
#include "grid/samples.hpp"

namespace wayout::describe {

enum class Measure : std::uint8_t { time, metres, speed, people, label };

struct FieldWords {
  std::string_view key;  ///< In JSON and in files.
  Measure measure;
  bool more_is_worse;         ///< So it is rounded up, and a block of cells shows its greatest.
  std::string_view heading;   ///< Of a picture.
  std::string_view caption;   ///< Of its colour scale.
  std::string_view value;     ///< A person's, with {} for the amount.
  std::string_view endless;   ///< What +∞ means.
  std::string_view greatest;  ///< Names the greatest finite value.
};

[[nodiscard]] const FieldWords& words_of(Field field);
[[nodiscard]] inline std::string_view field_key(Field field) { return words_of(field).key; }

/// A value of `field` in the unit of JSON.
[[nodiscard]] double shown_value(Field field, const Clock& clock, double value);
/// A finite value with its unit, rounded towards danger.
[[nodiscard]] std::string amount_text(Field field, const Clock& clock, double value);

}  // namespace wayout::describe
