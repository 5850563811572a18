#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "field/estimate_queue.hpp"
#include "field/jump_graph.hpp"
#include "field/progress.hpp"
#include "field/ways_out.hpp"
#include "wayout/route.hpp"

namespace wayout::field {

/// A* from one cell by jump points, for 8 moves at one speed.
class JumpSearch {
 public:
  /// Whether it finds the shortest routes of `terrain`, which has no hazard.
  [[nodiscard]] static bool applies(const Terrain& terrain, const WaysOut& ways_out);

  /// It keeps its jumps and its memory from one run to the next.
  explicit JumpSearch(const Tiling& tiling) : graph_(tiling) {}

  /// After the walls have changed between these corners.
  void note_edit(Position first, Position last) { graph_.note_edit(first, last); }

  /// False if it gives up. It takes its steps from `steps_left`.
  bool run(const Jumps& jumps, const WaysOut& ways_out, Position start, Quanta set_off,
           std::size_t& steps_left, ProgressMeter& progress);
  [[nodiscard]] const Best& best() const { return best_; }
  [[nodiscard]] Route route();

 private:
  using Node = JumpGraph::Node;
  struct Label {
    Quanta key = 0;
    Position parent{};  // The way from there takes its diagonal steps first.
  };
  struct Entry {
    Quanta key;  // with the bit of one move
    Node node;
  };

  void reach(Node node, Quanta time, int move, Position parent);
  void reach_goals(const Jumps& jumps, Position start, Quanta time, int move, int diagonal);
  void jump_from(const Jumps& jumps, Node node, Quanta time, int came_by);
  [[nodiscard]] Node node_at(Position cell);

  JumpGraph graph_;
  const WaysOut* ways_out_ = nullptr;
  std::vector<Label> labels_;
  std::vector<Node> reached_;
  EstimateQueue<Entry, 15> queue_{1, 0};
  Best best_;
};

}  // namespace wayout::field
