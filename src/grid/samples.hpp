#pragma once

// A number for each cell, and vector loops over such numbers.

#include <cstddef>
#include <limits>
#include <span>

#include "wayout/map.hpp"
#include "wayout/margin.hpp"

namespace wayout {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kWall = std::numeric_limits<double>::quiet_NaN();

/// A number for each cell: from one of the two arrays, or else `constant`.
struct Samples {
  double constant = 0;
  const float* floats = nullptr;
  const double* doubles = nullptr;

  [[nodiscard]] bool is_constant() const { return floats == nullptr && doubles == nullptr; }
  double operator[](std::size_t index) const {
    if (floats != nullptr) return floats[index];
    return doubles != nullptr ? doubles[index] : constant;
  }
};

[[nodiscard]] inline bool is_given(const PerCell& values) {
  return !std::holds_alternative<std::monostate>(values);
}

/// One number or a raster as a search reads it, with `otherwise` if neither is given.
[[nodiscard]] Samples samples_of(const PerCell& values, double otherwise);

/// The least and greatest of some numbers.
struct Range {
  double least = kNever;
  double greatest = -kNever;

  [[nodiscard]] bool empty() const { return least > greatest; }
};

/// The range of the first `count` samples but for NaN, and but for +∞ unless it is asked for.
[[nodiscard]] Range range_of(const Samples& samples, std::size_t count, bool with_infinity);

struct Greatest {
  double value;
  Position cell;  ///< The first that has it.
};

/// The greatest finite value, if there is one.
[[nodiscard]] std::optional<Greatest> greatest_of(const Raster& values);
/// The same, but of the sites for a shelter that tie, the best.
[[nodiscard]] std::optional<Greatest> greatest_of(const MarginMap& margin);

/// The first index from `first` on whose sample is NaN or at most `limit`, or else `count`.
[[nodiscard]] std::size_t find_not_above(const Samples& samples, std::size_t first,
                                         std::size_t count, float limit);

/// `into[i] = min(into[i], from[i])`, with no NaN. The two may overlap if `from` is the later.
void lower(float* into, const float* from, std::size_t count);
void lower(double* into, const double* from, std::size_t count);

/// Sets `field` to −∞ where the speed is at least `slowest`, and to NaN elsewhere.
void mark_unreached(const Samples& speed, double slowest, std::span<double> field);

/// `to[i] = (from[i] - zero) / unit`, in place if need be.
void rescale(std::span<const double> from, double* to, double zero, double unit);

}  // namespace wayout
