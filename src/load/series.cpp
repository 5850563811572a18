#include "load/series.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "gis/frames.hpp"
#include "gis/time_stamp.hpp"
#include "gis/units.hpp"
#include "io/words.hpp"
#include "load/stated_units.hpp"

namespace wayout::loader {
namespace {

/// What a file says of its frames' times.
struct Labels {
  std::vector<double> values{};
  std::optional<double> seconds{};  // of 1
  bool are_dates = false;
};

// The one step between all of them, in any order.
std::optional<double> even_step(std::vector<double> values) {
  if (values.size() < 2) return std::nullopt;
  std::ranges::sort(values);
  std::adjacent_difference(values.begin(), values.end(), values.begin());
  const bool is_even =
      std::ranges::count(values.begin() + 1, values.end(), values[1]) == std::ssize(values) - 1;
  return is_even ? std::optional(values[1]) : std::nullopt;
}

void refuse_midnight(std::vector<double> times, const std::string& name) {
  constexpr double kDay = 86400;
  std::ranges::sort(times);
  if (times.back() <= kDay && std::ranges::adjacent_find(times, [](double one, double next) {
                                return next - one > kDay / 2;
                              }) != times.end())
    throw Error(
        {name},
        "these times of day may pass midnight; put the date in each name, as in 2020-01-31T23-30");
}

// Digits alone are dates if there are eight or more. Fewer are times of day only if those are even
// and the numbers are not, as in 0030, 0045, 0100.
Labels labels_of(std::span<const gis::FrameFile> files, const std::string& name,
                 const Settings& settings) {
  constexpr double kFirstUnixTime = 1e9;
  std::vector<double> numbers;
  std::vector<double> stamps;
  for (const auto& [label, path] : files) {
    if (const std::optional<double> number = io::parse_real(label)) numbers.push_back(*number);
    if (const std::optional<double> stamp = gis::parse_time_stamp(label)) stamps.push_back(*stamp);
  }
  if (numbers.size() < files.size() && stamps.size() < files.size())
    throw Error({name},
                "some of these names have a date for {t}, and some a number; move one kind away");
  if (numbers.size() == files.size()) {
    const std::size_t digits = files[0].label.size();
    const bool may_be_stamps =
        stamps.size() == files.size() && std::ranges::all_of(files, [&](const auto& file) {
          return file.label.size() == digits &&
                 file.label.find_first_not_of("0123456789") == std::string::npos;
        });
    if (!may_be_stamps ||
        (digits < 8 && (settings.frame_interval || even_step(numbers) || !even_step(stamps))))
      return std::ranges::min(numbers) < kFirstUnixTime ? Labels{numbers}
                                                        : Labels{numbers, 1, true};
    if (digits == 4 && settings.arrival_unit != TimeUnit::minute)
      throw Error({name},
                  "these names seem to be times of day; give ⟦arrival_unit min⟧ if they are hours "
                  "and minutes, or write them as 00-12-30");
  }
  refuse_midnight(stamps, name);
  return {stamps, 1, true};
}

// In --arrival-unit, or without that in seconds.
std::vector<double> times_of(Labels labels, const std::string& name, const Settings& settings) {
  if (labels.seconds && settings.frame_interval)
    throw Error({name}, "these frames state their times; leave out ⟦frame_interval⟧");
  if (!labels.seconds) labels.seconds = settings.frame_interval;
  if (!labels.seconds && !settings.arrival_unit)
    throw Error(
        "⟦frames⟧ needs ⟦arrival_unit⟧, or ⟦frame_interval TIME⟧ if {t} counts the frames; add one "
        "of the two");
  if (!labels.seconds && settings.arrival_unit == TimeUnit::second && even_step(labels.values) == 1)
    throw Error({name},
                "these names go up by one, so they may count frames and not seconds; give the time "
                "between two, as in ⟦frame_interval 300⟧ or ⟦frame_interval 1⟧");
  const double first = labels.are_dates ? std::ranges::min(labels.values) : 0;
  const double unit = length_of(settings.arrival_unit.value_or(TimeUnit::second));
  if (labels.seconds)
    for (double& value : labels.values) value = (value - first) * *labels.seconds / unit;
  return labels.values;
}

Labels labels_of(const gis::TimeAxis& axis, const std::string& name, const Settings& settings) {
  Labels labels{axis.times, gis::seconds_in(axis.unit),
                axis.unit.find(" since") != std::string::npos};
  if (axis.times.empty() && !settings.frame_interval)
    throw Error({name},
                "these bands have no times; give ⟦frame_interval TIME⟧, which puts the first at 0");
  if (axis.times.empty()) {
    labels.values.resize(axis.bands.size());
    std::iota(labels.values.begin(), labels.values.end(), 0);
  }
  if (!std::ranges::all_of(labels.values, [](double time) { return std::isfinite(time); }))
    throw Error({name},
                "the time axis of this file has a value that is no number; export it again");
  require_arrival_unit(axis.unit, name, settings);
  return labels;
}

}  // namespace

Series::Series(const std::string& name, const Settings& settings,
               std::vector<std::string>& warnings) {
  const std::vector<gis::FrameFile> files = gis::list_frames(name);
  const bool are_bands = files[0].label.empty();
  const gis::TimeAxis axis =
      are_bands ? gis::GdalRaster::series(gis::FilePart::of(name)) : gis::TimeAxis();
  const Labels labels =
      are_bands ? labels_of(axis, name, settings) : labels_of(files, name, settings);
  starts_clock = labels.are_dates;
  const std::vector<double> unsorted = times_of(labels, name, settings);
  std::vector<std::size_t> order(unsorted.size());
  std::iota(order.begin(), order.end(), 0);
  const auto time_of = [&](std::size_t frame) { return unsorted[frame]; };
  std::ranges::stable_sort(order, {}, time_of);
  if (const auto twin = std::ranges::adjacent_find(order, {}, time_of); twin != order.end())
    throw are_bands
        ? Error({name}, "several bands are of one time; export one level or one run of it")
        : Error({files[twin[0]].name},
                fmt::format("{} is of the same time; move one away", files[twin[1]].name));
  for (const std::size_t frame : order) {
    times.push_back(unsorted[frame]);
    frames.push_back(are_bands ? gis::RasterSource(axis.bands[frame])
                               : gis::RasterSource(files[frame].name, {}, warnings));
  }
  warnings.resize(std::min<std::size_t>(warnings.size(), 1));
}

}  // namespace wayout::loader
