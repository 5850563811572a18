#include "doors/reductions.hpp"

#include <algorithm>

#include "doors/graph_search.hpp"

namespace wayout::doors {
namespace {

// In a larger graph the tests would hold up the first bounds, which tend to shrink it far more.
constexpr Arc kMostArcs = 1 << 21;

/// A search that looks at a bounded number of arcs around one node, so that a test costs the same
/// in any graph. The distance to a node counts the weights between the ends, and not the ends'.
class NearbySearch {
 public:
  NearbySearch(const Graph& graph, Budget& budget)
      : graph_(graph), budget_(budget), search_(graph.node_count(), kInfinite) {}

  /// Goes no farther than `radius`, along the arcs that `usable` accepts. At a terminal the count
  /// starts afresh, so a distance is that of the last stretch of a walk from terminal to terminal.
  template <typename Usable>
  void run(Node source, Cost radius, Usable usable) {
    search_.reset();
    search_.reach(source, 0);
    std::uint32_t looks = 0;
    for (Node node = 0; (node = search_.settle()) != kNone;) {
      if (looks + graph_.degree(node) > kMostLooks) continue;
      const Cost onward =
          node == source || graph_.is_terminal(node) ? 0 : search_[node] + graph_.weight(node);
      if (onward > radius) continue;
      looks += graph_.degree(node);
      budget_.spend(kQueueWork + graph_.degree(node));
      for (const Arc arc : graph_.arcs_into(node))
        if (onward + graph_.length(arc) <= radius && usable(arc))
          search_.reach(graph_.tail(arc), onward + graph_.length(arc));
    }
  }

  [[nodiscard]] bool reached(Node node) const { return search_[node] != kInfinite; }
  [[nodiscard]] bool reached_a_terminal() const {
    return std::ranges::any_of(search_.reached(),
                               [&](Node node) { return graph_.is_terminal(node); });
  }

 private:
  static constexpr std::uint32_t kMostLooks = 100;

  const Graph& graph_;
  Budget& budget_;
  GraphSearch<Cost> search_;
};

// An edge can go if another walk joins its ends, and no stretch of that walk between terminals
// costs more than the edge's length. Take the edge out of a tree: the ends of the walk and its
// terminals all lie in the two halves, so some stretch joins the halves again, at no more cost.
// Each test sees the edges that went before it as gone, which makes ties safe.
std::vector<bool> edges_with_detours(const Graph& graph, Budget& budget) {
  std::vector<bool> dropped(graph.arc_count());
  NearbySearch search(graph, budget);
  for (const Node node : graph.nodes()) {
    for (const Arc arc : graph.arcs_into(node)) {
      // Search from the end with fewer edges: the other may be a hall with thousands of doors.
      const Node end = graph.tail(arc);
      if (std::pair(graph.degree(end), end) < std::pair(graph.degree(node), node)) continue;
      search.run(node, graph.length(arc), [&](Arc step) { return step != arc && !dropped[step]; });
      if (search.reached(end)) dropped[arc] = dropped[graph.reverse(arc)] = true;
    }
  }
  return dropped;
}

// The shortest edge of a terminal is in some best tree if it starts a path to another terminal
// that costs no more than the length of the second shortest. A tree without it reaches that
// terminal by another edge of the first, and the path can take that edge's place.
Arc sure_edge_of(const Graph& graph, Node terminal, NearbySearch& search) {
  Arc shortest = kNone;
  Cost second = kInfinite;
  for (const Arc arc : graph.arcs_into(terminal)) {
    Arc longer = arc;
    if (shortest == kNone || graph.length(arc) < graph.length(shortest))
      std::swap(shortest, longer);
    if (longer != kNone) second = std::min(second, graph.length(longer));
  }
  if (second == kInfinite) return shortest;
  const Node neighbour = graph.tail(shortest);
  const Cost radius = second - graph.length(shortest) - graph.weight(neighbour);
  if (radius < 0) return kNone;
  search.run(neighbour, radius, [&](Arc step) { return graph.tail(step) != terminal; });
  return search.reached_a_terminal() ? shortest : kNone;
}

// Contracting an edge only shortens paths, so a test stays true until its own terminal is merged.
std::vector<Arc> sure_edges(const Graph& graph, Budget& budget) {
  std::vector<Arc> sure;
  if (graph.terminals().size() < 2) return sure;
  std::vector<bool> merged(graph.node_count());
  NearbySearch search(graph, budget);
  for (const Node terminal : graph.terminals()) {
    const Arc arc = merged[terminal] ? kNone : sure_edge_of(graph, terminal, search);
    if (arc == kNone) continue;
    merged[terminal] = merged[graph.tail(arc)] = true;
    sure.push_back(arc);
  }
  // A tree that has one end of an edge that costs nothing, ends and all, can have the other too.
  for (const Node node : graph.nodes()) {
    budget.spend(graph.degree(node));
    if (graph.weight(node) != 0) continue;
    for (const Arc arc : graph.arcs_into(node))
      if (graph.length(arc) == 0 && graph.tail(arc) > node && graph.weight(graph.tail(arc)) == 0)
        sure.push_back(arc);
  }
  return sure;
}

}  // namespace

void reduce(Minor& minor, const Techniques& techniques, Budget& budget) {
  const Graph& graph = minor.graph();
  const auto drop_dead_ends = [&] { minor.drop(std::vector<bool>(graph.arc_count())); };
  drop_dead_ends();
  if (graph.arc_count() > kMostArcs) return;
  while (minor.connected() && graph.terminals().size() > 1) {
    const Arc before = graph.arc_count();
    if (techniques.sure_edges) minor.contract(sure_edges(graph, budget));
    if (techniques.detours)
      minor.drop(edges_with_detours(graph, budget));
    else
      drop_dead_ends();
    if (before - graph.arc_count() <= before / 20) break;
  }
}

}  // namespace wayout::doors
