#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_grid.hpp"
#include "wayout/map.hpp"

namespace wayout {

/// The four cells that share a side with `cell`: above, below, left and right.
[[nodiscard]] constexpr std::array<Position, 4> cells_beside(Position cell) {
  const auto [row, col] = cell;
  return {{{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}};
}

/// Some cells, split into their 4-connected patches: exits, stairs, or areas of people. Patches are
/// numbered in the reading order of their first cells. It keeps runs of cells, so an area is cheap.
class Patches {
 public:
  using Id = std::uint32_t;
  static constexpr Id kNone = UINT32_MAX;

  Patches() = default;
  explicit Patches(const BitGrid& layer);
  /// `cells` are distinct.
  explicit Patches(std::span<const Position> cells);

  [[nodiscard]] Id size() const { return static_cast<Id>(first_runs_.size()); }
  /// `kNone` for any other cell. Logarithmic.
  [[nodiscard]] Id at(Position cell) const;
  [[nodiscard]] Position first_cell(Id patch) const { return runs_[first_runs_[patch]].first; }
  /// The top left and bottom right corners of its bounding box.
  [[nodiscard]] std::array<Position, 2> corners(Id patch) const;
  /// In reading order.
  [[nodiscard]] std::vector<Position> cells(Id patch) const;
  [[nodiscard]] std::vector<std::vector<Position>> all() const;

 private:
  struct Run {
    Position first;
    std::int32_t end;  // the column after its last
    Id patch = kNone;
    std::uint32_t next = kNone;  // of the same patch
  };

  void label();

  std::vector<Run> runs_;  // in reading order
  std::vector<std::uint32_t> first_runs_;
};

/// Distinct `cells` in groups that join by a side or a corner, each in reading order.
[[nodiscard]] std::vector<std::vector<Position>> joined_at_corners(std::span<const Position> cells);

}  // namespace wayout
