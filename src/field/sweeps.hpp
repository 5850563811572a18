#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "field/jump_points.hpp"
#include "field/jumps.hpp"

namespace wayout::field {

/// A sweep is a diagonal move as far as it goes, with the straight jumps from each of its cells.
/// This scans each that is asked for once, and again only after an edit near it.
class Sweeps {
 public:
  /// So many diagonal steps, and then so many of `move`.
  struct Arc {
    JumpPoints::Id to;
    std::int32_t straight;
    std::uint8_t diagonal;
    std::uint8_t move;
  };

  struct Sweep {
    Position first;  // with `last`, the corners of the cells that it passes
    Position last;
    std::uint32_t other;  // from the same cell
    std::uint32_t edits;  // that it is known to have outlasted
    std::uint32_t first_arc;
    std::uint8_t arcs;
    std::uint8_t diagonal;
    std::uint8_t move;
  };

  /// After the walls have changed between these corners.
  void note_edit(Position first, Position last) { edits_.push_back({first, last}); }
  /// What it holds, with all that edits have made stale.
  [[nodiscard]] std::size_t size() const { return sweeps_.size() + arcs_.size() + edits_.size(); }

  /// The diagonal `move` is open from `start`. Valid until the next call.
  [[nodiscard]] const Sweep& from(const Jumps& jumps, JumpPoints& points, JumpPoints::Id start,
                                  int move);
  [[nodiscard]] std::span<const Arc> arcs(const Sweep& sweep) const {
    return {arcs_.data() + sweep.first_arc, sweep.arcs};
  }

 private:
  [[nodiscard]] bool outlasts_edits(const Sweep& sweep) const;
  void scan(const Jumps& jumps, JumpPoints& points, Position start, Sweep& sweep);

  std::vector<Sweep> sweeps_{1};  // The first stands for none.
  std::vector<Arc> arcs_;
  std::vector<std::array<Position, 2>> edits_;
};

}  // namespace wayout::field
