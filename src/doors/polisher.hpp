#pragma once

#include <vector>

#include "doors/graph_search.hpp"
#include "doors/prover.hpp"

namespace wayout::doors {

/// Local search. It takes out the part of the best tree that lies in a *window*, a ball around one
/// of its nodes, and joins up the pieces in the cheapest way, which is a small Steiner problem.
/// Each pass covers the tree with windows, larger ones than the last.
class Polisher {
 public:
  /// The references must outlive the polisher.
  Polisher(const Graph& graph, const Techniques& techniques, Budget& budget);

  /// Offers better trees to `prover`, which works on the same graph. Each call resumes the last.
  void polish(Prover& prover, Work effort);

 private:
  /// A window's problem. Its tags are arcs of the whole graph.
  struct Window {
    Graph graph;
    Cost cost = 0;          ///< Of what was taken out.
    std::vector<Arc> kept;  ///< The rest of the tree.
  };

  void find_key_nodes(const Tree& tree);
  void start_pass();
  std::vector<Node> ball_around(Node centre);
  Window cut_out(const Tree& tree, const std::vector<Node>& ball);
  Tree rejoin(Window window);

  const Graph& graph_;
  const Techniques& techniques_;
  Budget& budget_;
  std::size_t window_size_ = 0;  ///< In key nodes: terminals, and nodes where the tree forks.
  std::uint64_t passes_ = 0;
  Cost cost_when_small_ = kInfinite;  ///< Of the tree when the windows last started small.
  Cost keyed_cost_ = kInfinite;       ///< Of the tree that `is_key_` is for.
  std::vector<bool> is_key_;
  std::vector<Node> centres_;  ///< Those left in this pass.
  std::vector<bool> covered_;  ///< Near the centre of a window of this pass.
  GraphSearch<Cost> search_;
  std::vector<Node> renamed_;
};

}  // namespace wayout::doors
