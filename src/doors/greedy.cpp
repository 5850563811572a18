#include "doors/greedy.hpp"

#include "doors/graph_search.hpp"

namespace wayout::doors {

// One search serves all the terminals: the nodes of each new path re-enter it at distance 0.
Tree greedy_tree(const Graph& graph, Node root, std::span<const Cost> costs, Budget& budget) {
  GraphSearch<Cost> search(graph.node_count(), kInfinite);
  std::vector<Arc> entered_by(graph.node_count(), kNone);
  std::vector<bool> in_tree(graph.node_count());
  std::vector<Arc> arcs;
  std::size_t missing = graph.terminals().size();
  const auto add = [&](Node node) {
    in_tree[node] = true;
    search.lower(node, 0);
    search.queue(node);
    if (graph.is_terminal(node)) --missing;
  };

  add(root);
  while (missing != 0) {
    const Node node = search.settle();
    budget.spend(kQueueWork + graph.degree(node));
    if (graph.is_terminal(node) && !in_tree[node]) {
      for (Node step = node; !in_tree[step]; step = graph.tail(entered_by[step])) {
        add(step);
        arcs.push_back(entered_by[step]);
      }
      continue;
    }
    for (const Arc inward : graph.arcs_into(node)) {
      const Arc arc = graph.reverse(inward);
      const Node next = graph.tail(inward);
      if (search.reach(next, search[node] + costs[arc])) entered_by[next] = arc;
    }
  }
  return tree_within(graph, arcs);
}

}  // namespace wayout::doors
