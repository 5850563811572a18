#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "describe/fields.hpp"
#include "render/palette.hpp"
#include "wayout/margin.hpp"

namespace wayout::render {

/// How a field is coloured: in bands of equal width between round numbers, or by categories, with
/// colours of their own for the values that have no place on a scale.
class Shading {
 public:
  /// The first three index `classes()`. A wall has no value.
  enum class Kind : std::uint8_t { plus_infinity, minus_infinity, not_positive, on_scale, none };

  struct Class {
    Colour colour{};
    std::string label{};
    std::int64_t cells = 0;
  };

  /// On `roads`, the colours are darker, to stand out from pale land.
  Shading(Raster values, Field field, const Result& result, bool roads);

  [[nodiscard]] const Raster& values() const { return values_; }
  [[nodiscard]] Field field() const { return field_; }
  /// What the scale shows, and the unit of its labels.
  [[nodiscard]] std::string_view caption() const { return caption_; }
  [[nodiscard]] std::string_view unit() const;

  [[nodiscard]] Kind kind_of(double value) const;
  [[nodiscard]] Colour colour_of(double value) const;
  [[nodiscard]] const std::array<Class, 3>& classes() const { return classes_; }

  /// Whether a value of zero or less has a class of its own.
  [[nodiscard]] bool sets_zero_apart() const {
    return field_ == Field::deadline || field_ == Field::saves || field_ == Field::aset_rset;
  }
  /// Whether a picture that is cropped must keep a cell with this value.
  [[nodiscard]] bool is_telling(double value) const;
  /// By their values. A field that has them has no bands.
  [[nodiscard]] const std::map<double, Class>& categories() const { return categories_; }
  /// For a legend: the classes that occur, and the categories if they are few.
  [[nodiscard]] std::vector<Class> listed_classes() const;

  /// From `low()` to `high()`. Empty if no value is on the scale.
  [[nodiscard]] const std::vector<Colour>& bands() const { return bands_; }
  /// Evenly spaced from `low()` to `high()`, or one alone if the two are equal.
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] double low() const { return low_; }
  [[nodiscard]] double high() const { return high_; }

 private:
  void lay_out_scale(double least, double most, bool whole_numbers);
  void name_categories(const Result& result);
  [[nodiscard]] Colour on_ramp(double share) const;

  Raster values_;
  Field field_;
  describe::Clock clock_;
  bool roads_;
  std::string_view caption_;
  std::array<Class, 3> classes_;
  std::map<double, Class> categories_;
  std::vector<Colour> bands_;
  std::vector<std::string> labels_;
  double low_ = 0;
  double high_ = 0;
};

/// The least of 1, 2 and 5 times a power of ten that is at least `size`, which must be positive.
[[nodiscard]] double round_step(double size);

}  // namespace wayout::render
