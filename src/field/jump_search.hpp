#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "field/estimate_queue.hpp"
#include "field/jumps.hpp"
#include "field/progress.hpp"
#include "field/ways_out.hpp"
#include "grid/tile_pages.hpp"
#include "wayout/route.hpp"

namespace wayout::field {

/// A* from one cell by jump points, for 8 moves at one speed.
class JumpSearch {
 public:
  /// Whether it finds the shortest routes of `terrain`, which has no hazard.
  [[nodiscard]] static bool applies(const Terrain& terrain, const WaysOut& ways_out);

  /// It keeps its memory from one run to the next.
  explicit JumpSearch(const Tiling& tiling) : labels_(tiling) {}

  /// False if it gives up. It takes its steps from `steps_left`.
  bool run(const Jumps& jumps, const WaysOut& ways_out, Position start, Quanta set_off,
           std::size_t& steps_left, ProgressMeter& progress);
  [[nodiscard]] const Best& best() const { return best_; }
  [[nodiscard]] Route route();

 private:
  struct Label {
    Quanta key;
    Position parent;  // The way from there takes its diagonal steps first.
  };
  struct Entry {
    Quanta key;  // with the bit of one move
    Position cell;
  };

  void reach(Position cell, Quanta time, int move, Position parent);
  template <int kMove>
  bool jump_straight(const Jumps& jumps, Position cell, Quanta time, Position parent);
  template <int kMove>
  void jump_diagonally(const Jumps& jumps, Position parent, Quanta time);
  void jump_from(const Jumps& jumps, Position cell, Quanta time, int came_by);

  const WaysOut* ways_out_ = nullptr;
  TilePages<Label> labels_;
  std::vector<Label*> reached_;
  EstimateQueue<Entry> queue_{1, 0};
  Best best_;
};

}  // namespace wayout::field
