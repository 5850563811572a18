#pragma once

#include <memory>

#include "base/cached.hpp"
#include "grid/bit_grid.hpp"
#include "wayout/error.hpp"
#include "wayout/map.hpp"

namespace wayout {

class JumpLines;
class WallIndex;

/// A map's cells as the solvers see them. `open` holds every cell but the walls. The other three
/// are parts of it, and stay unallocated until they get a cell. No cell is both door and exit.
struct Layers {
  BitGrid open;
  BitGrid doors;
  BitGrid exits;
  BitGrid fires;
  /// Of `open`. Copies of a map share it until their walls differ.
  std::shared_ptr<Cached<JumpLines>> jump_lines = std::make_shared<Cached<JumpLines>>();
  Cached<WallIndex> wall_index{};  ///< Of `open`, which it refers to.

  /// For whoever changes `open`.
  void forget_indexes();

  [[nodiscard]] const Tiling& tiling() const { return open.tiling(); }

  /// A map of these layers, with `people` on cells that are open.
  [[nodiscard]] Map into_map(std::vector<Person> people) &&;

  [[nodiscard]] static const Layers& of(const Map& map) { return *map.layers_; }
  /// To change in any way, until the map is next copied. Copies of a map share tiles until then.
  [[nodiscard]] static Layers& of(Map& map);
  [[nodiscard]] static const std::int32_t& floors_of(const Map& map) { return map.floors_; }
  [[nodiscard]] static std::int32_t& floors_of(Map& map) { return map.floors_; }
};

/// Throws `Error` at `place` unless a map may have this size. Call it before allocating anything.
void check_map_size(std::int64_t rows, std::int64_t cols, const Place& place);

}  // namespace wayout
