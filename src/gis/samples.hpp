#pragma once

// The numbers of a raster, between a file's bytes and a `Raster`.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/zeroed_array.hpp"
#include "wayout/error.hpp"
#include "wayout/raster.hpp"

namespace wayout::gis {

/// How a binary file stores a number.
struct SampleType {
  enum class Kind : std::uint8_t { unsigned_integer, signed_integer, real };

  Kind kind = Kind::unsigned_integer;
  unsigned bits = 8;
  bool swapped = false;  ///< The byte order is not this machine's.

  /// Whether `decode` can read it.
  [[nodiscard]] bool is_supported() const;
  /// Reads as many samples as `numbers` holds. Those under 8 bits are packed from the top bit.
  void decode(const char* bytes, std::span<double> numbers) const;
  /// What `number`, which was stated as text, becomes when it is stored as this type.
  [[nodiscard]] double nearest(double number) const;
};

/// Turns each of `numbers` that is `nodata` into NaN.
void blank_nodata(std::span<double> numbers, std::optional<double> nodata);

/// Throws `Error` at `place` if a raster of this size is past a limit, or this machine's memory.
void require_memory(std::int64_t rows, std::int64_t cols, const Place& place);

/// Copies one row of `raster` into `numbers`, which holds `raster.cols`.
void read_row(const Raster& raster, std::int32_t row, std::span<double> numbers);

/// Collects a raster's numbers in any order, as floats for as long as that loses nothing.
/// On a raster of over `kMostExactCells`, where memory matters more, a number may be rounded to a
/// float's seven digits, though never by a whole unit.
class RasterBuilder {
 public:
  static constexpr std::int64_t kMostExactCells = std::int64_t{1} << 24;

  /// Throws `Error` at `place` if the size is past a limit. Memory is taken as it is written.
  RasterBuilder(std::int64_t rows, std::int64_t cols, const Place& place);

  /// Stores `numbers` at the index `first` in reading order, and at every `stride`th after it.
  void put(std::size_t first, std::span<const double> numbers, std::size_t stride = 1);
  [[nodiscard]] Raster finish() &&;

 private:
  [[nodiscard]] bool fits_a_float(double number) const;
  void widen();

  Raster raster_;
  bool may_round_;
  std::size_t reached_ = 0;  ///< No index from here on has been written.
  ZeroedArray<float> floats_;
  ZeroedArray<double> doubles_;
};

/// A raster like `source`, whose rows have been through `change(row, std::span<double>)`.
template <typename Change>
[[nodiscard]] Raster transformed(const Raster& source, Change change) {
  RasterBuilder builder(source.rows, source.cols, {source.name});
  std::vector<double> numbers(source.cols);
  for (std::int32_t row = 0; row < source.rows; ++row) {
    read_row(source, row, numbers);
    change(row, std::span(numbers));
    builder.put(row * numbers.size(), numbers);
  }
  Raster result = std::move(builder).finish();
  result.georeference = source.georeference;
  result.has_nodata = source.has_nodata;
  return result;
}

}  // namespace wayout::gis
