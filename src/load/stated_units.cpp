#include "load/stated_units.hpp"

#include <cmath>

#include "base/text.hpp"
#include "gis/units.hpp"
#include "io/words.hpp"
#include "wayout/error.hpp"

namespace wayout::loader {
namespace {

[[noreturn]] void refuse_unit(std::string_view unit, const std::string& file,
                              std::string_view option) {
  throw Error({file},
              fmt::format("this file states its unit as {}, but {} says another; leave that out",
                          io::excerpt(unit), option));
}

}  // namespace

void require_arrival_unit(std::string_view unit, const std::string& file,
                          const Settings& settings) {
  const std::optional<double> seconds = gis::seconds_in(unit);
  const std::optional<TimeUnit> given = settings.arrival_unit;
  if (seconds && given && (given == TimeUnit::tick || length_of(*given) != *seconds))
    refuse_unit(unit, file, "⟦arrival_unit⟧");
}

std::optional<double> factor_of(const Input& input, std::string_view unit, const std::string& file,
                                const Settings& settings) {
  const std::string_view option = input.option->name;
  if (option == "speed" && settings.speed_table.empty()) {
    const std::optional<double> factor = gis::metres_a_second_in(unit);
    if (factor || unit.find('/') == std::string::npos) return factor;
    throw Error({file}, fmt::format("its unit {} is no speed that is known; convert it to m/s",
                                    io::excerpt(unit)));
  }
  if (option == "arrival" && gis::seconds_in(unit)) {
    require_arrival_unit(unit, file, settings);
    return settings.arrival_unit ? 1 : gis::seconds_in(unit);
  }
  const std::optional<double> metres = option == "elevation" ? gis::metres_in(unit) : std::nullopt;
  if (!metres || !settings.elevation_unit) return metres;
  if (std::abs(*metres / (settings.elevation_unit == LengthUnit::foot ? 0.3048 : 1) - 1) > 1e-4)
    refuse_unit(unit, file, "⟦elevation_unit⟧");
  return 1;
}

}  // namespace wayout::loader
