#pragma once

#include <array>

#include "grid/clearance.hpp"
#include "grid/patches.hpp"
#include "wayout/fire.hpp"

namespace wayout {

/// A map's patches of exits, of doors, of stairs up and of stairs down, under one numbering.
class Openings {
 public:
  using Id = Patches::Id;
  static constexpr Id kNone = Patches::kNone;

  /// `map` and its `exits` must outlive this.
  Openings(const Map& map, const Patches& exits);

  [[nodiscard]] std::size_t size() const;
  /// O(1) for a cell that is in none, and logarithmic otherwise.
  [[nodiscard]] Id at(Position cell) const;
  /// Its first cell, its kind, and its width along the wall.
  [[nodiscard]] Opening measure(Id opening, CellSize cell) const;

 private:
  [[nodiscard]] std::array<const Patches*, 4> kinds() const {
    return {exits_, &doors_, &up_, &down_};
  }

  const Map* map_;
  const Patches* exits_;
  Patches doors_;
  Patches up_;
  Patches down_;
  BitGrid cells_;
};

}  // namespace wayout
