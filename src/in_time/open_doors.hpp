#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "in_time/timed_graph.hpp"

namespace wayout::in_time {

/// A set of open doors, with each node's deadline through them. The arcs that give the deadlines
/// form a tree, and a change costs only as much as the part of it that it affects.
class OpenDoors {
 public:
  /// All doors are shut. `graph` must outlive it.
  OpenDoors(const TimedGraph& graph, Budget& budget);

  [[nodiscard]] Cost cost() const { return cost_; }
  [[nodiscard]] bool is_open(Door door) const { return place_[door] != kNone; }
  /// In no order.
  [[nodiscard]] const std::vector<Door>& doors() const { return doors_; }
  /// −∞ if the open doors give it no way out.
  [[nodiscard]] double deadline(Node node) const { return states_[node].deadline; }
  [[nodiscard]] bool escapes(Node person) const { return deadline(person) > graph_->set_off(); }
  [[nodiscard]] bool all_escape() const { return stranded_ == 0; }

  void open(std::span<const Door> doors);
  void shut(std::span<const Door> doors);
  /// The open doors that have a way out, but are on nobody's path in the tree.
  [[nodiscard]] std::vector<Door> unused();
  /// Shuts doors, the dearest first, until none is left that everybody can do without.
  void shut_needless();

  /// Forgets the changes so far, which `undo` then keeps.
  void commit();
  void undo();

 private:
  struct State {
    double deadline = -kNever;
    Node next = kNone;
  };

  [[nodiscard]] bool is_passable(Node node) const {
    return graph_->door_of(node) == kNone || is_open(graph_->door_of(node));
  }
  void toggle(Door door);
  void write(Node node, State state);
  void change(Node node, State state);
  void offer(const Arc& arc);
  void settle();

  const TimedGraph* graph_;
  Budget* budget_;
  std::vector<State> states_;
  std::vector<std::uint8_t> is_person_;
  std::size_t stranded_ = 0;
  std::vector<Door> doors_;
  std::vector<std::uint32_t> place_;  // of each door in `doors_`
  Cost cost_ = 0;

  std::vector<std::pair<Node, State>> old_states_;
  std::vector<Door> toggled_;
  std::vector<Node> affected_;
  std::vector<std::uint8_t> is_used_;
  NodeQueue<double> queue_;  // by minus the deadline
};

}  // namespace wayout::in_time
