#include "doors/polisher.hpp"

#include <algorithm>

#include "doors/scramble.hpp"

namespace wayout::doors {
namespace {

constexpr std::size_t kFirstWindowSize = 4;
constexpr Work kSearchEffortPerArc = 300;

}  // namespace

Polisher::Polisher(const Graph& graph, const Techniques& techniques, Budget& budget)
    : graph_(graph),
      techniques_(techniques),
      budget_(budget),
      search_(graph.node_count(), kInfinite),
      renamed_(graph.node_count(), kNone) {}

void Polisher::polish(Prover& prover, Work effort) {
  for (const Work until = budget_.spent() + effort; budget_.spent() < until && !prover.done();) {
    if (prover.best().cost != keyed_cost_) find_key_nodes(prover.best());
    if (centres_.empty()) start_pass();
    if (centres_.empty()) return;
    const Node centre = centres_.back();
    centres_.pop_back();
    if (covered_[centre]) continue;
    prover.offer(rejoin(cut_out(prover.best(), ball_around(centre))));
  }
}

void Polisher::find_key_nodes(const Tree& tree) {
  budget_.spend(tree.arcs.size() + graph_.node_count() / 16);
  keyed_cost_ = tree.cost;
  is_key_.assign(graph_.node_count(), false);
  for (const Node terminal : graph_.terminals()) is_key_[terminal] = true;
  std::vector<bool> has_child(graph_.node_count());
  for (const Arc arc : tree.arcs) {
    if (has_child[graph_.tail(arc)]) is_key_[graph_.tail(arc)] = true;
    has_child[graph_.tail(arc)] = true;
  }
}

// Windows grow with each pass until one would be most of the tree, which is the prover's own job.
// They start small again if the tree has changed since; if not, this leaves no centres.
void Polisher::start_pass() {
  budget_.spend(graph_.node_count());
  covered_.assign(graph_.node_count(), false);
  for (const Node node : graph_.nodes())
    if (is_key_[node]) centres_.push_back(node);
  const std::size_t larger = window_size_ + window_size_ / 2;
  if (window_size_ != 0 && 3 * larger <= 2 * centres_.size())
    window_size_ = larger;
  else if (std::exchange(cost_when_small_, keyed_cost_) != keyed_cost_)
    window_size_ = kFirstWindowSize;
  else
    centres_.clear();
  ++passes_;
  std::ranges::sort(centres_, {}, [&](Node node) { return scramble(passes_ << 32 | node); });
}

std::vector<Node> Polisher::ball_around(Node centre) {
  std::vector<Node> ball;
  search_.reset();
  search_.reach(centre, 0);
  std::size_t keys = 0;
  for (Node node = 0; keys < window_size_ && (node = search_.settle()) != kNone;) {
    budget_.spend(kQueueWork + graph_.degree(node));
    ball.push_back(node);
    if (is_key_[node] && keys++ < window_size_ / 3) covered_[node] = true;
    for (const Arc arc : graph_.arcs_into(node)) {
      const Node next = graph_.tail(arc);
      search_.reach(next, search_[node] + graph_.length(arc) + graph_.weight(next));
    }
  }
  return ball;
}

// The ball's nodes come first. Each piece of the tree outside it becomes one terminal.
Polisher::Window Polisher::cut_out(const Tree& tree, const std::vector<Node>& ball) {
  std::vector<Cost> weights;
  std::vector<Node> terminals;
  for (const Node node : ball) {
    renamed_[node] = static_cast<Node>(weights.size());
    weights.push_back(graph_.weight(node));
    if (graph_.is_terminal(node)) terminals.push_back(renamed_[node]);
  }
  const auto in_ball = [&](Node node) { return renamed_[node] < ball.size(); };
  const auto start_piece = [&](Node node) {
    renamed_[node] = terminals.emplace_back(static_cast<Node>(weights.size()));
    weights.push_back(0);
  };

  Window window;
  const Node root = graph_.terminals().front();
  if (!in_ball(root)) start_piece(root);
  budget_.spend(2 * tree.arcs.size());
  for (const Arc arc : tree.arcs) {
    const Node child = graph_.head(arc);
    if (in_ball(child)) {
      window.cost += graph_.length(arc) + graph_.weight(child);
    } else if (in_ball(graph_.tail(arc))) {
      window.cost += graph_.length(arc);
      start_piece(child);
    } else {
      renamed_[child] = renamed_[graph_.tail(arc)];
      window.kept.push_back(arc);
    }
  }

  std::vector<Edge> edges;
  for (const Node node : ball)
    for (const Arc arc : graph_.arcs_into(node))
      if (const Node other = renamed_[graph_.tail(arc)]; other != kNone && other > renamed_[node])
        edges.push_back({renamed_[node], other, graph_.length(arc), arc});
  window.graph = Graph(std::move(weights), terminals, edges, budget_);

  for (const Node node : ball) renamed_[node] = kNone;
  renamed_[root] = kNone;
  for (const Arc arc : tree.arcs) renamed_[graph_.head(arc)] = kNone;
  return window;
}

// The whole tree with the window's part replaced, if a cheaper one is found.
Tree Polisher::rejoin(Window window) {
  Prover prover(window.graph, {.cost = window.cost}, techniques_, budget_);
  prover.ascend();
  prover.search(kSearchEffortPerArc * window.graph.arc_count());
  if (prover.best().cost == window.cost) return {};
  for (const Arc arc : prover.best().arcs) window.kept.push_back(window.graph.tag(arc));
  return tree_within(graph_, window.kept);
}

}  // namespace wayout::doors
