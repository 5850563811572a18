#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "grid/bit_grid.hpp"

namespace wayout {

/// For each row and column, and each way along it, a bit on the cells at which a straight jump
/// stops: the walls, and those just past the end of a wall that runs beside it. Four bits a cell.
class JumpLines {
 public:
  explicit JumpLines(const BitGrid& open);

  /// After `open` has changed between these corners. Linear in their tiles.
  void mend(const BitGrid& open, Position first, Position last);

  /// The steps from `start` to the next stop in `line`, which is a column if `kUpright`. The map's
  /// edge is a wall.
  template <bool kUpright, int kDirection>
  [[nodiscard, gnu::always_inline]] std::int32_t steps(std::int32_t line,
                                                       std::int32_t start) const {
    static_assert(std::endian::native == std::endian::little);
    constexpr int kWholeBits = 56;  // of a word that begins anywhere in a byte
    const std::uint8_t* const bytes =
        &stops_[index_of(kUpright, kDirection)][first_byte(kUpright, line)];
    for (std::int32_t steps = 1;; steps += kWholeBits) {
      const std::int32_t next = start + kDirection * steps;
      std::uint64_t word = 0;
      std::memcpy(&word, bytes + (next >> 3) - (kDirection > 0 ? 0 : 7), sizeof word);
      word = kDirection > 0 ? word >> (next & 7) : word << (7 - (next & 7));
      if (word != 0)
        return steps + (kDirection > 0 ? std::countr_zero(word) : std::countl_zero(word));
    }
  }

 private:
  static constexpr std::size_t kPadding = 8;  // bytes of wall between two lines

  static constexpr std::size_t index_of(bool upright, int direction) {
    return (upright ? 0 : 2) + (direction > 0 ? 1 : 0);
  }
  [[nodiscard]] std::size_t first_byte(bool upright, std::size_t line) const {
    return kPadding + line * pitch_[upright ? 0 : 1];
  }
  void put(bool upright, int direction, TileIndex across, TileIndex along, Tile lines);

  std::array<std::size_t, 2> pitch_;
  std::array<std::vector<std::uint8_t>, 4> stops_;
};

}  // namespace wayout
