// Dreyfus and Wagner's dynamic programme, with time. A label says that a group of people can all be
// at a node by some time, for some cost, without that node's own price. It grows by an arc, or
// merges with a label of other people at the same node: the costs add, and the later time holds.
// Whoever is there sooner can take the same way on, so only labels that no other beats in both cost
// and time are kept.

#include "in_time/group_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace wayout::in_time {
namespace {

/// A bit for each person.
using Group = std::uint32_t;

class GroupSearch {
 public:
  GroupSearch(const TimedGraph& graph, Cost cutoff, Budget& budget)
      : graph_(graph),
        cutoff_(cutoff),
        budget_(budget),
        everybody_((Group{1} << graph.people().size()) - 1),
        by_node_(everybody_ + 1),
        out_(everybody_ + 1, kNone),
        earliest_(graph.node_count(), kNever),
        cheapest_seed_(graph.node_count(), {kInfinite, kNever}) {}

  std::optional<Selection> run() && {
    if (everybody_ == 0) return cutoff_ > 0 ? std::optional(Selection{}) : std::nullopt;
    find_untimed_costs();
    for (Group one = 1; one <= everybody_; one *= 2) {
      search(one, 0);
      if (out_[one] == kNone) return std::nullopt;
    }
    for (Group group = 1; group <= everybody_; ++group) {
      if (std::has_single_bit(group)) continue;
      Cost rest = 0;
      for (Group others = everybody_ ^ group; others != 0; others &= others - 1)
        rest = std::max(rest, labels_[out_[others & -others]].cost);
      search(group, rest);
    }
    if (out_[everybody_] == kNone) return std::nullopt;
    return trace(out_[everybody_]);
  }

 private:
  struct Label {
    Cost cost;
    double time;
    Node node;
    std::uint32_t first = kNone;  // the labels that it was made from
    std::uint32_t second = kNone;

    bool operator<(const Label& other) const {
      return cost < other.cost || (cost == other.cost && time < other.time);
    }
  };
  /// A node and one of its labels. Of one node's, each is dearer and earlier than the one before.
  using Entry = std::pair<Node, std::uint32_t>;

  // What it costs to get out from each node if time plays no part.
  void find_untimed_costs() {
    GraphSearch<Cost> search(graph_.node_count(), kInfinite);
    search.reach(kOutside, 0);
    for (Node node = 0; (node = search.settle()) != kNone;) {
      budget_.spend(doors::kQueueWork);
      for (const Arc& arc : graph_.arcs_into(node))
        search.reach(arc.from, search[node] + graph_.price_at(arc.from));
    }
    onward_ = std::move(search).distances();
  }

  // The other people need `rest` at least. A label that is as dear as getting the group out is
  // dropped too, since a tree can have that in place of its branch.
  void search(Group group, Cost rest) {
    rest_ = rest;
    limit_ = cutoff_;
    queue_.clear();
    if (std::has_single_bit(group))
      offer({0, graph_.set_off(), graph_.people()[std::countr_zero(group)]});
    const Group others = group & (group - 1);
    for (Group part = others; part != 0; part = (part - 1) & others) merge(part, group ^ part);
    for (const Node node : seeded_) cheapest_seed_[node] = {kInfinite, kNever};
    seeded_.clear();

    std::vector<Entry>& entries = by_node_[group];
    while (!queue_.empty()) {
      const Label label = queue_.take();
      if (label.time >= earliest_[label.node]) continue;
      const auto index = static_cast<std::uint32_t>(labels_.size());
      labels_.push_back(label);
      if (label.node == kOutside) {
        out_[group] = index;
        break;
      }
      earliest_[label.node] = label.time;
      entries.emplace_back(label.node, index);
      budget_.spend(doors::kQueueWork + 2 * graph_.arcs_from(label.node).size());
      budget_.require(3 * (labels_.size() + seeds_) * sizeof(Label));
      const Cost cost = label.cost + graph_.price_at(label.node);
      for (const Arc& arc : graph_.arcs_from(label.node))
        if (label.time < arc.deadline && label.time + arc.duration < earliest_[arc.to])
          offer({cost, label.time + arc.duration, arc.to, index});
    }
    for (const auto& [node, index] : entries) earliest_[node] = kNever;
    std::ranges::sort(entries);
    seeds_ = 0;
  }

  void offer(Label label) {
    if (label.cost >= limit_ || label.cost + std::max(rest_, onward_[label.node]) >= cutoff_)
      return;
    if (label.node == kOutside) {
      limit_ = label.cost;
      label.time = -kNever;  // so that it comes before the labels that cost as much
    }
    queue_.push(label);
  }

  void merge(Group one, Group other) {
    if (out_[one] != kNone && out_[other] != kNone)
      offer({labels_[out_[one]].cost + labels_[out_[other]].cost, 0, kOutside, out_[one],
             out_[other]});
    const std::vector<Entry>& ones = by_node_[one];
    const std::vector<Entry>& others = by_node_[other];
    auto a = ones.begin();
    auto b = others.begin();
    while (a != ones.end() && b != others.end()) {
      if (a->first != b->first) {
        ++(a->first < b->first ? a : b);
        continue;
      }
      const Label& first = labels_[a->second];
      const Label& second = labels_[b->second];
      seed({first.cost + second.cost, std::max(first.time, second.time), a->first, a->second,
            b->second});
      ++(first.time > second.time ? a : b);  // only the later of the two is worth paying more for
    }
    budget_.spend(1 + (a - ones.begin()) + (b - others.begin()));
  }

  // Most merges are beaten by the cheapest one at their node, and need not go through the queue.
  void seed(const Label& label) {
    auto& [cost, time] = cheapest_seed_[label.node];
    if (label.cost >= cost && label.time >= time) return;
    if (cost == kInfinite) seeded_.push_back(label.node);
    if (label.cost <= cost) cheapest_seed_[label.node] = {label.cost, label.time};
    ++seeds_;
    offer(label);
  }

  [[nodiscard]] Selection trace(std::uint32_t last) const {
    Selection selection{labels_[last].cost};
    for (std::vector<std::uint32_t> pending{last}; !pending.empty();) {
      const Label& label = labels_[pending.back()];
      pending.pop_back();
      if (const Door door = graph_.door_of(label.node); door != kNone)
        selection.doors.push_back(door);
      for (const std::uint32_t source : {label.first, label.second})
        if (source != kNone) pending.push_back(source);
    }
    return selection;
  }

  const TimedGraph& graph_;
  Cost cutoff_;
  Budget& budget_;
  Group everybody_;
  std::vector<Cost> onward_;
  std::vector<Label> labels_;
  std::vector<std::vector<Entry>> by_node_;  // for each group
  std::vector<std::uint32_t> out_;           // each group's label outside

  // For one group's search.
  Cost rest_ = 0;
  Cost limit_ = 0;
  field::MergedQueue<Label> queue_;
  std::vector<double> earliest_;
  std::vector<std::pair<Cost, double>> cheapest_seed_;
  std::vector<Node> seeded_;
  std::size_t seeds_ = 0;
};

}  // namespace

bool has_few_groups(const TimedGraph& graph) {
  constexpr std::uint64_t kMostMerges = 8'000'000'000;
  std::uint64_t merges = graph.node_count() + 64;
  for (std::size_t i = 0; i < graph.people().size() && merges <= kMostMerges; ++i) merges *= 3;
  return merges <= kMostMerges;
}

std::optional<Selection> cheapest_tree(const TimedGraph& graph, Cost cutoff, Budget& budget) {
  return GroupSearch(graph, cutoff, budget).run();
}

}  // namespace wayout::in_time
