#include "doors/dual_ascent.hpp"

#include <algorithm>

#include "doors/graph_search.hpp"

namespace wayout::doors {
namespace {

// A terminal's cut is the set of nodes that reach it at no reduced cost. Raising its price uses up
// an arc that enters it, and so it grows. Cuts with few such arcs go first, as they use up least.
class Ascent {
 public:
  Ascent(const Graph& graph, Dual& dual, Moats moats, Budget& budget)
      : graph_(graph),
        dual_(dual),
        moats_(moats),
        budget_(budget),
        in_cut_(graph.node_count()),
        active_(graph.node_count()) {}

  void run(std::vector<Cut>* cuts = nullptr) {
    cuts_ = cuts;
    NodeQueue<Cost> waiting;
    for (const Node terminal : graph_.terminals()) {
      active_[terminal] = true;
      if (terminal != dual_.root) waiting.push({graph_.degree(terminal), terminal});
    }
    while (!waiting.empty()) {
      const Node terminal = waiting.take().second;
      // Finding a cut anew costs its whole size, so a turn lasts until it is clearly not the best.
      const Cost rival = waiting.empty() ? kInfinite : waiting.top().first;
      if (take_turn(terminal, rival + rival / 8))
        waiting.push({std::ssize(entering_), terminal});
      else
        active_[terminal] = false;
    }
  }

 private:
  struct Entering {
    Arc arc;
    Node tail;
  };

  // Whether the terminal needs another turn. It does not once the root or an active terminal
  // reaches it, since the root will reach that one.
  bool take_turn(Node terminal, Cost most_arcs) {
    for (const Moat::Depth& member : members_) in_cut_[member.node] = 0;
    members_.clear();
    entering_.clear();
    terminals_.clear();
    scanned_ = 0;
    listed_ = dual_.bound;
    add(terminal);
    while (grow(terminal)) {
      const Cost price = cheapest_entering();
      if (std::cmp_greater(entering_.size(), most_arcs)) {
        list_moat();
        return true;
      }
      if (cuts_ != nullptr) list_cut(terminal, price);
      raise(price);
    }
    return false;
  }

  void add(Node node) {
    in_cut_[node] = 1;
    members_.push_back({node, dual_.bound});
  }

  bool grow(Node terminal) {
    for (; scanned_ < members_.size(); ++scanned_) {
      const Node node = members_[scanned_].node;
      if (graph_.is_terminal(node)) {
        list_moat();
        if (active_[node] && node != terminal) return false;
        terminals_.push_back(node);
      }
      budget_.spend(2 + graph_.degree(node));
      for (const Arc arc : graph_.arcs_into(node)) {
        const Node tail = graph_.tail(arc);
        if (in_cut_[tail] != 0) continue;
        if (dual_.reduced[arc] == 0)
          add(tail);
        else
          entering_.push_back({arc, tail});
      }
    }
    return true;
  }

  // Forgets the arcs that no longer enter the cut.
  Cost cheapest_entering() {
    budget_.spend(entering_.size());
    std::erase_if(entering_, [&](Entering entering) { return in_cut_[entering.tail] != 0; });
    Cost cheapest = kInfinite;
    for (const Entering entering : entering_)
      cheapest = std::min(cheapest, dual_.reduced[entering.arc]);
    return cheapest;
  }

  void raise(Cost price) {
    dual_.bound += price;
    for (const auto [arc, tail] : entering_) {
      dual_.reduced[arc] -= price;
      if (dual_.reduced[arc] == 0 && in_cut_[tail] == 0) add(tail);
    }
  }

  void list_cut(Node terminal, Cost price) {
    Cut& cut = cuts_->emplace_back(Cut{terminal, static_cast<double>(price)});
    cut.arcs.reserve(entering_.size());
    for (const Entering entering : entering_) cut.arcs.push_back(entering.arc);
    bytes_ += cut.bytes();
    budget_.require(bytes_);
  }

  // Lists the cuts priced since the last call, which all hold the same terminals.
  void list_moat() {
    if (moats_ == Moats::omit || listed_ == dual_.bound) return;
    std::ranges::sort(terminals_);
    Moat& moat = dual_.moats[terminals_];
    moat.price += dual_.bound - listed_;
    for (const auto [node, joined] : members_)
      if (joined < dual_.bound)
        moat.depths.push_back({node, dual_.bound - std::max(joined, listed_)});
    listed_ = dual_.bound;
    bytes_ += 2 * members_.size() * sizeof(Moat::Depth);
    budget_.spend(members_.size());
    budget_.require(bytes_);
  }

  const Graph& graph_;
  Dual& dual_;
  Moats moats_;
  Budget& budget_;
  std::vector<std::uint8_t> in_cut_;
  std::vector<bool> active_;
  std::vector<Moat::Depth> members_;  ///< Each with the bound as it stood when the node joined.
  std::size_t scanned_ = 0;           ///< The members whose arcs have been looked at.
  std::vector<Entering> entering_;
  std::vector<Node> terminals_;
  Cost listed_ = 0;  ///< The bound as it stood when a moat was last listed.
  std::vector<Cut>* cuts_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace

Dual dual_ascent(const Graph& graph, Node root, Moats moats, Budget& budget) {
  Dual dual{.root = root, .reduced = graph.arc_costs(budget)};
  continue_ascent(graph, dual, moats, budget);
  return dual;
}

void continue_ascent(const Graph& graph, Dual& dual, Moats moats, Budget& budget) {
  Ascent(graph, dual, moats, budget).run();
}

std::vector<Cut> ascent_cuts(const Graph& graph, Node root, Budget& budget) {
  Dual dual{.root = root, .reduced = graph.arc_costs(budget)};
  std::vector<Cut> cuts;
  Ascent(graph, dual, Moats::omit, budget).run(&cuts);
  return cuts;
}

}  // namespace wayout::doors
