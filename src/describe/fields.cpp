#include "describe/fields.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace wayout::describe {

const FieldWords& words_of(Field field) {
  static constexpr auto kWords = std::to_array<FieldWords>({
      {"deadline", Measure::time, false, "How late one can set off from each cell",
       "Set off before", "set off before {}", "never cut off", "latest deadline"},
      {"travel_time", Measure::time, true, "How long the walk to safety takes", "Walk to safety",
       "a walk of {}", "walled in", "longest walk"},
      {"lead", Measure::time, true, "How long before the hazard each cell is cut off",
       "Cut off this long before the hazard", "a lead of {}",
       "cut off but never reached, or walled in", "longest lead"},
      {"arrival", Measure::time, false, "When the hazard reaches each cell", "Hazard arrives",
       "reached after {}", "never reached", "last arrival"},
      {"distance", Measure::metres, true, "How far the nearest way out is", "Distance to a way out",
       "{} from a way out", "walled in", "greatest distance"},
      {"speed_needed", Measure::speed, true, "How fast one must go to get out", "Speed needed",
       "needs {}", "no speed is enough", "greatest speed needed"},
      {"saves", Measure::people, true, "How many more people a shelter on each cell would save",
       "A shelter here saves", "a shelter here saves {}", "", "most that one shelter saves"},
      {"basin", Measure::label, false, "Which way out each cell takes", "Way out",
       "takes way out {}", "no safe way out", "number of the last way out"},
      {"rset", Measure::time, true, "When the last person leaves each cell", "Last person leaves",
       "their cell is left after {}", "never left", "last time that a cell is left"},
      {"aset_rset", Measure::time, false,
       "How long before the hazard the last person leaves each cell", "Time to spare",
       "their cell has {} to spare", "never reached", "most time to spare"},
  });
  return kWords.at(static_cast<std::size_t>(field));
}

double shown_value(Field field, const Clock& clock, double value) {
  return words_of(field).measure == Measure::time ? clock.value(value) : value;
}

std::string amount_text(Field field, const Clock& clock, double value) {
  const FieldWords& words = words_of(field);
  if (words.measure == Measure::metres) return rounded(std::ceil(value * 100 - 1e-6) / 100) + " m";
  if (words.measure == Measure::label) return rounded(value);
  if (words.measure == Measure::speed) return fmt::format("{:g} m/s", value);
  if (words.measure == Measure::people) return counted(std::llround(value), "person", "people");
  return words.more_is_worse ? clock.escape_text(value) : clock.deadline_text(value);
}

}  // namespace wayout::describe
