#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "field/jumps.hpp"
#include "grid/tile_pages.hpp"

namespace wayout::field {

/// The jump points of a map and the jumps between them, as far as searches have asked for them.
/// Each jump is scanned once, and again only after an edit near it.
class JumpGraph {
 public:
  using Node = std::uint32_t;

  /// So many diagonal steps, and then so many of `move`.
  struct Arc {
    Node to;
    std::int32_t straight;
    std::uint8_t diagonal;
    std::uint8_t move;
  };

  /// One move from a node, as far as it goes. A diagonal one has straight jumps to both sides.
  struct Sweep {
    Position first;  // with `last`, the corners of the cells that it passes
    Position last;
    std::uint32_t first_arc;
    std::uint32_t edits;  // that it is known to have outlasted
    std::uint8_t arcs;
    std::uint8_t diagonal;
  };

  explicit JumpGraph(const Tiling& tiling) : tiling_(tiling), ids_(tiling) { clear(); }

  /// After the walls have changed between these corners.
  void note_edit(Position first, Position last) { edits_.push_back({first, last}); }
  /// Forgets everything if it has grown too large, which renumbers the nodes.
  void trim();

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] Node node_at(Position cell);
  [[nodiscard]] Position cell(Node node) const { return cells_[node]; }

  /// `move` is open from `node`. Valid until the next call.
  [[nodiscard, gnu::always_inline]] const Sweep& sweep(const Jumps& jumps, Node node, int move) {
    const std::uint32_t known = sweeps_of_[node][move];
    return known != 0 && sweeps_[known].edits == edits_.size() ? sweeps_[known]
                                                               : scan(jumps, node, move);
  }
  [[nodiscard]] std::span<const Arc> arcs(const Sweep& sweep) const {
    return {arcs_.data() + sweep.first_arc, sweep.arcs};
  }

 private:
  void clear();
  [[nodiscard]] bool outlasts_edits(const Sweep& sweep) const;
  const Sweep& scan(const Jumps& jumps, Node node, int move);

  Tiling tiling_;
  // Node 0 and sweep 0 stand for none.
  TilePages<Node> ids_;
  std::vector<Position> cells_;
  std::vector<std::array<std::uint32_t, 8>> sweeps_of_;
  std::vector<Sweep> sweeps_;
  std::vector<Arc> arcs_;
  std::vector<std::array<Position, 2>> edits_;
};

}  // namespace wayout::field
