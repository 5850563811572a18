#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "wayout/georeference.hpp"

namespace wayout {

/// One number a cell, row by row, with NaN for nodata. Copies share their values.
struct Raster {
  std::int32_t rows = 0;
  std::int32_t cols = 0;
  std::variant<std::span<const float>, std::span<const double>> values{};
  std::shared_ptr<const void> owner{};  ///< Keeps `values` alive. Empty if the caller does.
  std::optional<Georeference> georeference{};
  std::string name{};       ///< For messages.
  std::string unit{};       ///< As its file states it, if it does. `run` converts from it.
  bool has_nodata = false;  ///< Whether its file names a nodata value, even one that no cell has.

  /// A raster that owns `values`, which are `float` or `double`.
  template <typename Sample>
  [[nodiscard]] static Raster of(std::int32_t rows, std::int32_t cols, std::vector<Sample> values) {
    const auto owned = std::make_shared<const std::vector<Sample>>(std::move(values));
    return {rows, cols, std::span<const Sample>(*owned), owned};
  }

  /// The value at a row and column, which must lie on the raster.
  [[nodiscard]] double at(std::int32_t row, std::int32_t col) const {
    const auto index = static_cast<std::size_t>(std::int64_t{row} * cols + col);
    return std::visit([index](auto samples) -> double { return samples[index]; }, values);
  }
};

}  // namespace wayout
