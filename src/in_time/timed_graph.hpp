#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "doors/graph_search.hpp"
#include "grid/samples.hpp"

namespace wayout::in_time {

using doors::Budget;
using doors::Cost;
using doors::GraphSearch;
using doors::kInfinite;
using doors::kNone;
using doors::Node;
using doors::NodeQueue;
using doors::Work;

/// A door, as an index into `TimedGraph::prices`.
using Door = std::uint32_t;

/// Where every way out leads. It has no arcs of its own.
constexpr Node kOutside = 0;

/// A walk that needs no door on the way. Times are quanta on the hazard's clock. Two nodes may have
/// several arcs: a quick one, and detours that stay safe for longer.
struct Arc {
  Node from = 0;
  Node to = 0;
  double duration = 0;
  double deadline = 0;  ///< It must begin strictly before this.
};

/// The problem without its grid: open doors so that all `people`, who set off at `set_off`, can
/// follow arcs to `kOutside` in time. A door is one node or several.
class TimedGraph {
 public:
  /// `door_of` has each node's door, or `kNone`.
  TimedGraph(std::vector<Door> door_of, std::vector<Cost> prices, std::span<const Arc> arcs,
             std::vector<Node> people, double set_off);

  [[nodiscard]] Node node_count() const { return static_cast<Node>(door_of_.size()); }
  [[nodiscard]] std::span<const Arc> arcs() const { return by_tail_.items; }
  [[nodiscard]] std::span<const Arc> arcs_from(Node node) const { return by_tail_.of(node); }
  [[nodiscard]] std::span<const Arc> arcs_into(Node node) const { return by_head_.of(node); }

  [[nodiscard]] const std::vector<Cost>& prices() const { return prices_; }
  [[nodiscard]] Door door_of(Node node) const { return door_of_[node]; }
  [[nodiscard]] std::span<const Node> nodes_of(Door door) const { return by_door_.of(door); }
  [[nodiscard]] Cost price_at(Node node) const {
    return door_of_[node] == kNone ? 0 : prices_[door_of_[node]];
  }

  [[nodiscard]] const std::vector<Node>& people() const { return people_; }
  [[nodiscard]] double set_off() const { return set_off_; }
  /// With the arrays that a search keeps for each node and arc.
  [[nodiscard]] static std::uint64_t bytes(std::size_t nodes, std::size_t arcs) {
    return std::uint64_t{96} * nodes + std::uint64_t{3} * sizeof(Arc) * arcs;
  }

  /// The graph for some `people` under other `prices`, where `kInfinite` shuts a door for good.
  /// Each door with a price becomes one node, so crossing a wide one takes no time: no plan costs
  /// more there than here, and some best plan is a tree that pays for each of its nodes.
  [[nodiscard]] TimedGraph relaxed(const std::vector<Cost>& prices, std::vector<Node> people,
                                   Budget& budget) const;

 private:
  template <typename Item>
  struct Lists {
    std::vector<std::size_t> first;
    std::vector<Item> items;

    /// Leaves out the items whose key is `kNone`.
    template <typename Items, typename Key>
    void fill(std::size_t keys, const Items& all, Key key);
    [[nodiscard]] std::span<const Item> of(std::size_t key) const {
      return {items.data() + first[key], items.data() + first[key + 1]};
    }
  };

  std::vector<Door> door_of_;
  std::vector<Cost> prices_;
  std::vector<Node> people_;
  double set_off_;
  Lists<Arc> by_tail_;
  Lists<Arc> by_head_;
  Lists<Node> by_door_;
};

}  // namespace wayout::in_time
