#pragma once

// The Steiner problem in the form that every part of the search shares: nodes have weights, edges
// have lengths, and a tree costs the sum of both. Seen from a root, each other node of a tree is
// entered by exactly one arc, so an arc costs its length plus the weight of the node it enters.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "doors/budget.hpp"

namespace wayout::doors {

using Cost = std::int64_t;
using Node = std::uint32_t;
using Arc = std::uint32_t;

/// More than all the costs of a graph together. Three such sums still fit a `Cost`.
constexpr Cost kInfinite = Cost{1} << 61;
/// No node, no arc.
constexpr std::uint32_t kNone = UINT32_MAX;

struct Edge {
  Node one = 0;
  Node other = 0;
  Cost length = 0;
  std::uint32_t tag = kNone;  ///< For the graph's maker to know the edge by.
};

/// The numbers from `first` up to `last`, for a range-based loop.
struct Indices {
  struct Iterator {
    std::uint32_t index;
    std::uint32_t operator*() const { return index; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  std::uint32_t first;
  std::uint32_t last;

  [[nodiscard]] Iterator begin() const { return {first}; }
  [[nodiscard]] Iterator end() const { return {last}; }
};

/// A read-only graph in which each edge is two arcs, each listed at the node that it enters.
class Graph {
 public:
  Graph() = default;
  /// Terminals must weigh nothing. Repeated terminals and loops are left out.
  Graph(std::vector<Cost> weights, std::span<const Node> terminals, std::span<const Edge> edges,
        Budget& budget);

  [[nodiscard]] Node node_count() const { return static_cast<Node>(weights_.size()); }
  [[nodiscard]] Arc arc_count() const { return static_cast<Arc>(arcs_.size()); }
  [[nodiscard]] Indices nodes() const { return {0, node_count()}; }
  [[nodiscard]] Indices arcs() const { return {0, arc_count()}; }
  [[nodiscard]] const std::vector<Node>& terminals() const { return terminals_; }

  [[nodiscard]] Cost weight(Node node) const { return weights_[node]; }
  [[nodiscard]] bool is_terminal(Node node) const { return is_terminal_[node] != 0; }
  [[nodiscard]] Indices arcs_into(Node node) const { return {first_[node], first_[node + 1]}; }
  [[nodiscard]] std::uint32_t degree(Node node) const { return first_[node + 1] - first_[node]; }

  [[nodiscard]] Node tail(Arc arc) const { return arcs_[arc].tail; }
  [[nodiscard]] Node head(Arc arc) const { return tail(reverse(arc)); }
  [[nodiscard]] Arc reverse(Arc arc) const { return arcs_[arc].reverse; }
  [[nodiscard]] Cost length(Arc arc) const { return arcs_[arc].length; }
  [[nodiscard]] std::uint32_t tag(Arc arc) const { return tags_[arc]; }

  /// For each arc, its length plus the weight of its head.
  [[nodiscard]] std::vector<Cost> arc_costs(Budget& budget) const;
  /// A copy in which each edge's tag is the lower of its two arcs.
  [[nodiscard]] Graph tagged_by_arc(Budget& budget) const;

 private:
  struct Link {
    Node tail;
    Arc reverse;
    Cost length;
  };

  std::vector<Cost> weights_;
  std::vector<Node> terminals_;
  std::vector<std::uint8_t> is_terminal_;
  std::vector<Arc> first_;
  std::vector<Link> arcs_;
  std::vector<std::uint32_t> tags_;
};

/// A tree that joins all the terminals. The default stands for none.
struct Tree {
  Cost cost = kInfinite;
  std::vector<Arc> arcs{};  ///< They point away from the first terminal, parents first.
};

/// A tree made of some of the edges of `arcs`, whose leaves are all terminals.
/// The edges must join the terminals.
[[nodiscard]] Tree tree_within(const Graph& graph, std::span<const Arc> arcs);

}  // namespace wayout::doors
