#pragma once

// The part of the option table that only the library sees.

#include <cstdint>
#include <string_view>

#include "options/settings.hpp"

namespace wayout {

enum Trait : std::uint8_t {
  kRepeats = 1,
  kReadsMap = 2,
  kByFloor = 4,
  kTimesDoors = 8,   ///< With it, `doors` plans in time even on a map with no fire.
  kStated = 16,      ///< It is listed among the assumptions as it was given.
  kEdits = 32,       ///< It changes the map, so the order of two runs that have it matters.
  kMayBeNever = 64,  ///< A hazard, of which a floor may say "never".
  kSeries = 128,     ///< It names files by a pattern with a {t}.
};

struct OptionRow {
  using Setter = void (*)(Settings&, const Input&);

  constexpr OptionRow(std::string_view name, Setter setter, Option::Kind kind,
                      std::string_view unit, std::string_view help, std::string_view group,
                      unsigned commands, unsigned own_traits = 0)
      : set(setter),
        traits(own_traits),
        option{name, kind, unit, help, group, commands, is(kRepeats), is(kReadsMap), is(kByFloor)} {
  }

  [[nodiscard]] constexpr bool is(Trait trait) const { return (traits & trait) != 0; }

  Setter set;  ///< Puts one value in the option's member.
  unsigned traits;
  Option option;
};

/// `option` is one of `option_table()`.
[[nodiscard]] const OptionRow& row_of(const Option& option);
/// Null if there is none.
[[nodiscard]] const Option* find_option(std::string_view name);
/// Throws `Error` if there is none.
[[nodiscard]] const Option& option_named(std::string_view name);

}  // namespace wayout
