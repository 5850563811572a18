#include "grid/samples.hpp"

#include <algorithm>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/samples.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wayout::HWY_NAMESPACE {
namespace {

#if HWY_HAVE_FLOAT64

namespace hn = hwy::HWY_NAMESPACE;

// Calls `body(tag, index)` for each whole vector of `count` samples, then for each one left over.
template <typename Sample, typename Body>
HWY_INLINE void for_each_vector(std::size_t count, Body body) {
  const hn::ScalableTag<Sample> tag;
  std::size_t index = 0;
  for (; index + hn::Lanes(tag) <= count; index += hn::Lanes(tag)) body(tag, index);
  for (; index < count; ++index) body(hn::CappedTag<Sample, 1>{}, index);
}

template <typename Sample>
Range range_of_array(const Sample* samples, std::size_t count, bool with_infinity) {
  constexpr Sample kInfinity = std::numeric_limits<Sample>::infinity();
  const hn::ScalableTag<Sample> tag;
  const auto limit = hn::Set(tag, with_infinity ? kInfinity : std::numeric_limits<Sample>::max());
  auto least = hn::Set(tag, kInfinity);
  auto greatest = hn::Set(tag, -kInfinity);
  const auto or_else = [&](auto values, Sample other) HWY_ATTR {
    return hn::IfThenElse(values <= limit, values, hn::Set(tag, other));
  };
  // Two at once, since each minimum waits for the one before.
  const auto add = [&](auto first, auto second) HWY_ATTR {
    least = hn::Min(least, hn::Min(or_else(first, kInfinity), or_else(second, kInfinity)));
    greatest = hn::Max(greatest, hn::Max(or_else(first, -kInfinity), or_else(second, -kInfinity)));
  };
  const std::size_t lanes = hn::Lanes(tag);
  std::size_t index = 0;
  for (; index + 2 * lanes <= count; index += 2 * lanes)
    add(hn::LoadU(tag, samples + index), hn::LoadU(tag, samples + index + lanes));
  for (; index < count; ++index) add(hn::Set(tag, samples[index]), hn::Set(tag, samples[index]));
  return {hn::GetLane(hn::MinOfLanes(tag, least)), hn::GetLane(hn::MaxOfLanes(tag, greatest))};
}

template <typename Sample>
std::size_t skip_vectors_above(const Sample* samples, std::size_t index, std::size_t count,
                               double limit) {
  const hn::ScalableTag<Sample> tag;
  const auto least = hn::Set(tag, static_cast<Sample>(limit));
  while (index + hn::Lanes(tag) <= count &&
         hn::AllTrue(tag, hn::LoadU(tag, samples + index) > least))
    index += hn::Lanes(tag);
  return index;
}

std::size_t skip_above(const Samples& samples, std::size_t index, std::size_t count, double limit) {
  if (samples.floats != nullptr) return skip_vectors_above(samples.floats, index, count, limit);
  return samples.doubles != nullptr ? skip_vectors_above(samples.doubles, index, count, limit)
                                    : index;
}

Range range_of_samples(const Samples& samples, std::size_t count, bool with_infinity) {
  if (samples.floats != nullptr) return range_of_array(samples.floats, count, with_infinity);
  if (samples.doubles != nullptr) return range_of_array(samples.doubles, count, with_infinity);
  return range_of_array(&samples.constant, 1, with_infinity);
}

template <typename Sample>
void lower_array(Sample* into, const Sample* from, std::size_t count) {
  for_each_vector<Sample>(count, [&](auto tag, std::size_t i) HWY_ATTR {
    hn::StoreU(hn::Min(hn::LoadU(tag, into + i), hn::LoadU(tag, from + i)), tag, into + i);
  });
}
void lower_floats(float* into, const float* from, std::size_t count) {
  lower_array(into, from, count);
}
void lower_doubles(double* into, const double* from, std::size_t count) {
  lower_array(into, from, count);
}

void mark_cells(const Samples& speed, double slowest, std::span<double> field) {
  for_each_vector<double>(field.size(), [&](auto tag, std::size_t i) HWY_ATTR {
    const hn::Rebind<float, decltype(tag)> narrow;
    auto speeds = hn::Set(tag, speed.constant);
    if (speed.floats != nullptr) speeds = hn::PromoteTo(tag, hn::LoadU(narrow, speed.floats + i));
    if (speed.doubles != nullptr) speeds = hn::LoadU(tag, speed.doubles + i);
    hn::StoreU(
        hn::IfThenElse(speeds >= hn::Set(tag, slowest), hn::Set(tag, -kNever), hn::Set(tag, kWall)),
        tag, &field[i]);
  });
}

void rescale_doubles(const double* from, double* to, std::size_t count, double zero, double unit) {
  for_each_vector<double>(count, [&](auto tag, std::size_t i) HWY_ATTR {
    hn::StoreU((hn::LoadU(tag, from + i) - hn::Set(tag, zero)) / hn::Set(tag, unit), tag, to + i);
  });
}

#else  // no vectors of doubles, as in WebAssembly

Range range_of_samples(const Samples& samples, std::size_t count, bool with_infinity) {
  Range range;
  for (std::size_t i = 0; i < (samples.is_constant() ? 1 : count); ++i)
    if (samples[i] < kNever || (with_infinity && samples[i] == kNever))
      range = {std::min(range.least, samples[i]), std::max(range.greatest, samples[i])};
  return range;
}

std::size_t skip_above(const Samples& /*samples*/, std::size_t index, std::size_t /*count*/,
                       double /*limit*/) {
  return index;
}

void lower_floats(float* into, const float* from, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) into[i] = std::min(into[i], from[i]);
}
void lower_doubles(double* into, const double* from, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) into[i] = std::min(into[i], from[i]);
}

void mark_cells(const Samples& speed, double slowest, std::span<double> field) {
  for (std::size_t i = 0; i < field.size(); ++i) field[i] = speed[i] >= slowest ? -kNever : kWall;
}

void rescale_doubles(const double* from, double* to, std::size_t count, double zero, double unit) {
  for (std::size_t i = 0; i < count; ++i) to[i] = (from[i] - zero) / unit;
}

#endif

}  // namespace
}  // namespace wayout::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayout {

Range range_of(const Samples& samples, std::size_t count, bool with_infinity) {
  return WAYOUT_DISPATCH(range_of_samples)(samples, count, with_infinity);
}

std::size_t find_not_above(const Samples& samples, std::size_t first, std::size_t count,
                           float limit) {
  first = WAYOUT_DISPATCH(skip_above)(samples, first, count, limit);
  while (first < count && samples[first] > limit) ++first;
  return first;
}

void lower(float* into, const float* from, std::size_t count) {
  WAYOUT_DISPATCH(lower_floats)(into, from, count);
}

void lower(double* into, const double* from, std::size_t count) {
  WAYOUT_DISPATCH(lower_doubles)(into, from, count);
}

void mark_unreached(const Samples& speed, double slowest, std::span<double> field) {
  WAYOUT_DISPATCH(mark_cells)(speed, slowest, field);
}

void rescale(std::span<const double> from, double* to, double zero, double unit) {
  WAYOUT_DISPATCH(rescale_doubles)(from.data(), to, from.size(), zero, unit);
}

std::optional<Greatest> greatest_of(const MarginMap& margin) {
  if (!margin.shelter) return greatest_of(margin.values);
  const Position site = margin.shelter->cell;
  return Greatest{margin.values.at(site.row, site.col), site};
}

std::optional<Greatest> greatest_of(const Raster& values) {
  const std::size_t cells = std::size_t{1} * values.rows * values.cols;
  const Range range = range_of(samples_of(values, 0), cells, false);
  if (range.empty()) return std::nullopt;
  const std::int64_t index = std::visit(
      [&](auto samples) { return std::ranges::find(samples, range.greatest) - samples.begin(); },
      values.values);
  return Greatest{range.greatest,
                  {static_cast<std::int32_t>(index / values.cols),
                   static_cast<std::int32_t>(index % values.cols)}};
}

Samples samples_of(const PerCell& values, double otherwise) {
  if (!is_given(values)) return {otherwise};
  if (const double* number = std::get_if<double>(&values)) return {*number};
  const auto& samples = std::get<Raster>(values).values;
  if (const auto* floats = std::get_if<std::span<const float>>(&samples))
    return {.floats = floats->data()};
  return {.doubles = std::get<std::span<const double>>(samples).data()};
}

}  // namespace wayout
#endif
