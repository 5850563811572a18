#pragma once

#include <cstdint>
#include <vector>

#include "doors/budget.hpp"

namespace wayout::crowd {

/// A flow of people from node `kSource` to node `kSink`.
class Flow {
 public:
  using Node = std::uint32_t;
  using Arc = std::uint32_t;
  static constexpr Node kSource = 0;
  static constexpr Node kSink = 1;
  static constexpr std::int64_t kAny = INT64_MAX / 4;

  explicit Flow(doors::Budget& budget) : budget_(&budget) {}

  /// Returns the first of them.
  Node add_nodes(std::size_t count);
  /// No cost is negative.
  Arc add_arc(Node from, Node to, std::int64_t capacity, std::int64_t cost = 0);

  /// To no less than is on it.
  void set_capacity(Arc arc, std::int64_t capacity) { edges_[arc].room = capacity - on(arc); }
  /// Takes all people off the arcs.
  void clear();

  /// Sends as many more as fit, by Dinic's algorithm, and returns how many.
  std::int64_t send_most() { return send(false); }
  /// The same from no flow, at the least cost. It takes one more search for each distinct cost of a
  /// path.
  std::int64_t send_most_cheaply();

  [[nodiscard]] std::int64_t on(Arc arc) const { return edges_[arc ^ 1].room; }
  /// After `send_most`: whether more could get there. The arcs that leave those nodes are a least
  /// cut.
  [[nodiscard]] bool is_reachable(Node node) const { return levels_[node] >= 0; }

 private:
  struct Edge {
    Node to;
    std::int64_t room;
    std::int64_t cost;
  };

  [[nodiscard]] std::int64_t reduced_cost(Arc arc) const {
    return edges_[arc].cost + prices_[edges_[arc ^ 1].to] - prices_[edges_[arc].to];
  }
  [[nodiscard]] bool is_usable(Arc arc, bool only_cheapest) const {
    return edges_[arc].room > 0 && (!only_cheapest || reduced_cost(arc) == 0);
  }
  bool find_levels(bool only_cheapest);
  std::int64_t push(Node node, std::int64_t most, bool only_cheapest);
  std::int64_t send(bool only_cheapest);

  doors::Budget* budget_;
  std::vector<Edge> edges_;  // each beside its reverse
  std::vector<std::vector<Arc>> from_{2};
  std::vector<std::int64_t> prices_;
  std::vector<int> levels_;
  std::vector<std::size_t> next_;
};

}  // namespace wayout::crowd
