#pragma once

#include <utility>
#include <vector>

#include "doors/graph.hpp"
#include "field/merged_queue.hpp"

namespace wayout::doors {

/// Nodes by rising distance. Ties go to the lower node, so every standard library gives one order.
template <typename Distance>
using NodeQueue = field::MergedQueue<std::pair<Distance, Node>>;

/// What taking a node from a `NodeQueue` counts for.
constexpr Work kQueueWork = 12;

/// Dijkstra's search over any graph: the caller reaches the neighbours of each node that it
/// settles.
template <typename Distance>
class GraphSearch {
 public:
  GraphSearch(std::size_t nodes, Distance unreached)
      : unreached_(unreached), distances_(nodes, unreached) {}

  Distance operator[](Node node) const { return distances_[node]; }
  /// In the order in which they were first reached.
  [[nodiscard]] const std::vector<Node>& reached() const { return reached_; }
  [[nodiscard]] std::vector<Distance> distances() && { return std::move(distances_); }

  void add_node() { distances_.push_back(unreached_); }
  /// Costs only as much as the last search reached.
  void reset() {
    for (const Node node : reached_) distances_[node] = unreached_;
    reached_.clear();
    queue_.clear();
  }

  /// Whether `distance` is the node's least so far. It is then noted, but not queued.
  bool lower(Node node, Distance distance) {
    if (distance >= distances_[node]) return false;
    if (distances_[node] == unreached_) reached_.push_back(node);
    distances_[node] = distance;
    return true;
  }
  /// Has `node` settled again, or for the first time.
  void queue(Node node) { queue_.push({distances_[node], node}); }
  bool reach(Node node, Distance distance) {
    if (!lower(node, distance)) return false;
    queue(node);
    return true;
  }

  /// The nearest node that is queued, or `kNone`.
  Node settle() {
    while (!queue_.empty())
      if (const auto [distance, node] = queue_.take(); distance == distances_[node]) return node;
    return kNone;
  }

 private:
  Distance unreached_;
  std::vector<Distance> distances_;
  std::vector<Node> reached_;
  NodeQueue<Distance> queue_;
};

}  // namespace wayout::doors
