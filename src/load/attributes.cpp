#include "load/attributes.hpp"

#include <cmath>

#include "base/text.hpp"
#include "io/words.hpp"

namespace wayout::loader {
namespace {

// False for NaN.
bool is_between(double value, double least, double most) { return value >= least && value <= most; }

}  // namespace

void ExitLabels::add(const gis::Feature& feature, std::span<const Position> cells) {
  constexpr double kMost = 1e15;
  if (feature.name.empty() && !feature.capacity) return;
  if (feature.capacity && !is_between(*feature.capacity, 0, kMost))
    file_.throw_at(
        feature,
        "has a capacity that is no number of people; give one, or leave it empty for no limit");
  // The shapes of one feature share its room.
  if (previous_ == nullptr || previous_->number != feature.number) {
    names_.names.push_back(feature.name);
    if (feature.capacity) {
      const auto people = static_cast<std::int64_t>(*feature.capacity);
      const std::size_t own = names_.names.size() - 1;
      const std::size_t first =
          cells.size() == 1 ? shelters_.emplace(cells[0], own).first->second : own;
      names_.capacities.resize(own + 1);
      names_.capacities[first] = names_.capacities[first].value_or(0) + people;
    }
  }
  previous_ = &feature;
  for (const Position cell : cells)
    names_.parts.push_back({cell, static_cast<std::uint32_t>(names_.names.size() - 1)});
}

Person person_of(const gis::FeatureFile& file, const gis::Feature& feature,
                 const std::set<std::string_view>& exit_names) {
  constexpr double kLongest = 1e12;
  constexpr double kSlowest = 1e-6;
  constexpr double kFastest = 1e6;
  const double delay = feature.delay.value_or(0);
  if (!is_between(delay, 0, kLongest))
    file.throw_at(feature,
                  "has a delay that is no time; give a number of seconds, or of ticks without a "
                  "speed, from 0 up");
  if (feature.speed && !is_between(*feature.speed, kSlowest, kFastest))
    file.throw_at(
        feature,
        "has a speed that nobody walks at; give a number of m/s above 0, or leave it empty");
  if (!feature.exit.empty() && !exit_names.contains(feature.exit))
    file.throw_at(feature, fmt::format("is assigned to the exit {}, but no exit has that name; {}",
                                       io::excerpt(feature.exit),
                                       exit_names.empty() ? "name the exits in a table for ⟦exits⟧"
                                                          : "give one of ⟦exits⟧, such as " +
                                                                io::excerpt(*exit_names.rbegin())));
  return {.start = {},
          .name = feature.name,
          .delay = delay,
          .speed = feature.speed,
          .exit = feature.exit};
}

}  // namespace wayout::loader
