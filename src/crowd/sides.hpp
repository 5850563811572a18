#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "grid/bit_grid.hpp"

namespace wayout::crowd {

/// A set of the sides that cells share. Each is named by its two cells, in any order.
class Sides {
 public:
  explicit Sides(const Tiling& tiling)
      : after_{BitGrid(tiling, Use::sparse), BitGrid(tiling, Use::sparse)} {}

  void add(Position one, Position other) { after_[axis(one, other)].set(std::min(one, other)); }
  [[nodiscard]] bool has(Position one, Position other) const {
    return after_[axis(one, other)].test(std::min(one, other));
  }

  [[nodiscard]] static std::uint64_t key(Position one, Position other) {
    const auto [row, col] = std::min(one, other);
    return (static_cast<std::uint64_t>(row) << 32 | static_cast<std::uint64_t>(col) << 1) +
           axis(one, other);
  }

 private:
  static std::size_t axis(Position one, Position other) { return one.row == other.row ? 0 : 1; }

  std::array<BitGrid, 2> after_;
};

}  // namespace wayout::crowd
