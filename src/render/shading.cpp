#include "render/shading.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "describe/sentences.hpp"

namespace wayout::render {
namespace {

std::array<Shading::Class, 3> classes_of(Field field, const Scenario& scenario, bool roads) {
  using namespace palette;
  const Shading::Class safe{roads ? kNeverCutOffRoad : kNeverCutOff, "never cut off"};
  const Shading::Class walled_in{roads ? kDoorLeaf : kWalledIn, "walled in"};
  const Colour floor = roads ? kRoad : kFloor;
  const std::string endless(describe::words_of(field).endless);
  switch (field) {
    case Field::deadline:
      return {safe, walled_in, {kTooLate, "too late already"}};
    case Field::aset_rset:
      return {Shading::Class{safe.colour, endless},
              {walled_in.colour, "never left"},
              {kTooLate, "left too late"}};
    case Field::lead:
      return {Shading::Class{kTooLate, endless}, safe};
    case Field::arrival:
      if (scenario.safe_ground) return {Shading::Class{kSafeArea, "safe ground"}};
      return {Shading::Class{floor, endless}};
    case Field::saves:
      return {walled_in, walled_in, {floor, "saves nobody"}};
    case Field::speed_needed:
    case Field::basin:
      return {Shading::Class{kTooLate, endless}};
    default:
      return {walled_in};
  }
}

}  // namespace

double round_step(double size) {
  const double power = std::pow(10.0, std::floor(std::log10(size)));
  for (const double factor : {1, 2, 5})
    if (factor * power >= size) return factor * power;
  return 10 * power;
}

Shading::Shading(Raster values, Field field, const Result& result, bool roads)
    : values_(std::move(values)),
      field_(field),
      clock_(result),
      roads_(roads),
      caption_(field == Field::deadline && result.scenario.delay > 0
                   ? "Time to spare after the delay"
                   : describe::words_of(field).caption),
      classes_(classes_of(field, result.scenario, roads)) {
  const describe::Measure measure = describe::words_of(field).measure;
  const bool categories = field == Field::speed_needed || field == Field::basin;
  double least = INFINITY;
  double most = -least;
  bool whole_numbers = measure == describe::Measure::people ||
                       (measure == describe::Measure::time && clock_.unit() == TimeUnit::tick);
  const auto survey = [&](auto samples) {
    for (const double value : samples) {
      const Kind kind = kind_of(value);
      if (kind < Kind::on_scale) ++classes_[static_cast<std::size_t>(kind)].cells;
      if (kind != Kind::on_scale) continue;
      if (categories) ++categories_[value].cells;
      least = std::min(least, value);
      most = std::max(most, value);
      whole_numbers = whole_numbers && value == std::floor(value);
    }
  };
  std::visit(survey, values_.values);
  name_categories(result);
  if (least > most || categories) return;
  clock_ = clock_.fitted(most);
  lay_out_scale(least, most, whole_numbers);
}

// From the low end of the scale to the high end.
Colour Shading::on_ramp(double share) const {
  const bool soon_is_dark =
      field_ == Field::deadline || field_ == Field::arrival || field_ == Field::aset_rset;
  const bool hot = soon_is_dark || field_ == Field::speed_needed;
  const palette::Ramp& ramp = hot ? palette::kHeat : palette::kDepth;
  if (field_ == Field::speed_needed) share = 1 - share;
  // The palest fifth would be lost in pale land.
  if (roads_) share = hot ? 0.75 * share : 0.25 + 0.75 * share;
  const double place = share * static_cast<double>(ramp.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
  return mix(ramp[stop], ramp[stop + 1], place - static_cast<double>(stop));
}

void Shading::name_categories(const Result& result) {
  const double last = std::max(static_cast<double>(categories_.size()) - 1, 1.0);
  for (std::size_t i = 0; auto& [value, category] : categories_) {
    if (field_ == Field::basin) {
      const Map& map = *result.map;
      const Position way_out =
          result.margin->basins.at(static_cast<std::size_t>(value) - 1).way_out;
      category.label = "to " + describe::named_cell(map, map.exit_names.at(way_out), way_out);
      category.colour = palette::kDistinct[i % palette::kDistinct.size()];
    } else {
      category.label = describe::amount_text(field_, clock_, value);
      category.colour = on_ramp(static_cast<double>(i) / last);
    }
    ++i;
  }
}

std::vector<Shading::Class> Shading::listed_classes() const {
  std::vector<Class> listed;
  if (field_ != Field::basin || categories_.size() <= palette::kDistinct.size())
    for (const auto& [value, category] : categories_) listed.push_back(category);
  for (const Class& shade : classes_)
    if (shade.cells > 0) listed.push_back(shade);
  return listed;
}

void Shading::lay_out_scale(double least, double most, bool whole_numbers) {
  // Labels have few digits, so a range that is tiny for its size would repeat one label.
  if (most - least < 0.1 * std::abs(most)) {
    std::tie(least, most) = std::pair(std::min(least, 0.0), std::max(most, 0.0));
  }
  if (least == most) {
    bands_ = {on_ramp(0)};
    labels_ = {"0"};
    return;
  }
  const double shown_per_unit = describe::shown_value(field_, clock_, 1);
  const double largest = std::max(-least, most) * shown_per_unit;
  const int most_steps = largest > 1e-2 && largest < 1e5 ? 7 : 3;  // Long labels need room.
  double step = round_step((most - least) * shown_per_unit / most_steps);
  if (whole_numbers) step = std::max(step, 1.0);
  const double first = std::floor(least * shown_per_unit / step);
  const int steps = std::max(1, static_cast<int>(std::ceil(most * shown_per_unit / step) - first));
  low_ = first * step / shown_per_unit;
  high_ = (first + steps) * step / shown_per_unit;
  for (int i = 0; i <= steps; ++i) labels_.push_back(describe::rounded((first + i) * step));
  const int bands = steps * (whole_numbers && step < 5 ? static_cast<int>(step) : 5);
  for (int i = 0; i < bands; ++i) bands_.push_back(on_ramp(i / std::max(bands - 1.0, 1.0)));
}

std::string_view Shading::unit() const {
  const describe::Measure measure = describe::words_of(field_).measure;
  if (measure != describe::Measure::time)
    return measure == describe::Measure::metres ? "m" : "people";
  return clock_.unit() == TimeUnit::tick ? "ticks" : clock_.symbol();
}

bool Shading::is_telling(double value) const {
  if (value == INFINITY) return field_ == Field::lead || field_ == Field::speed_needed;
  return std::isfinite(value) && (value > 0 || field_ != Field::saves);
}

Shading::Kind Shading::kind_of(double value) const {
  if (std::isnan(value)) return Kind::none;
  if (value == INFINITY) return Kind::plus_infinity;
  if (std::isinf(value)) return field_ == Field::arrival ? Kind::none : Kind::minus_infinity;
  return sets_zero_apart() && value <= 0 ? Kind::not_positive : Kind::on_scale;
}

Colour Shading::colour_of(double value) const {
  const Kind kind = kind_of(value);
  if (kind == Kind::none) return roads_ ? palette::kRoad : palette::kFloor;
  if (kind != Kind::on_scale) return classes_[static_cast<std::size_t>(kind)].colour;
  if (!categories_.empty()) return categories_.at(value).colour;
  const auto count = static_cast<double>(bands_.size());
  const double band = high_ > low_ ? (value - low_) * count / (high_ - low_) : 0;
  return bands_[static_cast<std::size_t>(std::clamp(band, 0.0, count - 1))];
}

}  // namespace wayout::render
