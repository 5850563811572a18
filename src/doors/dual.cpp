#include "doors/dual.hpp"

#include "doors/graph_search.hpp"

namespace wayout::doors {
namespace {

enum class Direction : std::uint8_t { from_sources, to_sources };

std::vector<Cost> reduced_distances(const Graph& graph, const Dual& dual,
                                    std::span<const Node> sources, Direction direction, Cost radius,
                                    Budget& budget) {
  GraphSearch<Cost> search(graph.node_count(), kInfinite);
  std::vector<Node> level;  // Most arcs have nothing left of their cost, and need no queue.
  for (const Node source : sources) search.reach(source, 0);
  for (Node first = 0; (first = search.settle()) != kNone;) {
    const Cost distance = search[first];
    level.push_back(first);
    while (!level.empty()) {
      const Node node = level.back();
      level.pop_back();
      budget.spend(kQueueWork / 2 + graph.degree(node));
      // No path of a tree leads through the root.
      if (direction == Direction::to_sources && node == dual.root) continue;
      for (const Arc arc : graph.arcs_into(node)) {
        const Cost cost =
            dual.reduced[direction == Direction::to_sources ? arc : graph.reverse(arc)];
        const Node next = graph.tail(arc);
        if (distance + cost > radius || !search.lower(next, distance + cost)) continue;
        if (cost == 0)
          level.push_back(next);
        else
          search.queue(next);
      }
    }
  }
  return std::move(search).distances();
}

}  // namespace

std::vector<Cost> distances_from_root(const Graph& graph, const Dual& dual, Cost radius,
                                      Budget& budget) {
  return reduced_distances(graph, dual, {&dual.root, 1}, Direction::from_sources, radius, budget);
}

// A tree with an arc also has a path from the root to its tail, and one from its head down to a
// terminal. The three share no arc, so all their reduced costs come on top of the bound.
std::vector<bool> edges_ruled_out(const Graph& graph, const Dual& dual, Cost cutoff,
                                  Budget& budget) {
  const Cost room = dual.room_below(cutoff);
  std::vector<Node> leaves = graph.terminals();
  std::erase(leaves, dual.root);
  const std::vector<Cost> above = distances_from_root(graph, dual, room, budget);
  const std::vector<Cost> below =
      reduced_distances(graph, dual, leaves, Direction::to_sources, room, budget);
  const auto too_dear = [&](Node tail, Arc arc, Node head) {
    return head == dual.root || above[tail] + dual.reduced[arc] + below[head] > room;
  };

  std::vector<bool> ruled_out(graph.arc_count());
  for (const Node node : graph.nodes()) {
    budget.spend(graph.degree(node));
    for (const Arc arc : graph.arcs_into(node))
      ruled_out[arc] = too_dear(graph.tail(arc), arc, node) &&
                       too_dear(node, graph.reverse(arc), graph.tail(arc));
  }
  return ruled_out;
}

}  // namespace wayout::doors
