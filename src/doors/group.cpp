#include "doors/group.hpp"

#include <algorithm>

namespace wayout::doors {

GroupSolver::GroupSolver(const Graph& graph, Node root, const std::vector<Group>& groups,
                         BranchBound& bound, const Techniques& techniques, Budget& budget)
    : graph_(graph),
      root_(root),
      groups_(groups),
      bound_(bound),
      techniques_(techniques),
      budget_(budget),
      place_(graph.node_count()),
      labels_(graph.node_count()),
      marks_(graph.node_count()) {
  for (std::uint32_t i = 0; i < graph.terminals().size(); ++i) place_[graph.terminals()[i]] = i;
}

Group GroupSolver::solve(const Bits& terminals, std::span<const Split> splits) {
  for (const Node node : labelled_) labels_[node] = {};
  labelled_.clear();
  viable_waiting_ = 0;
  if (splits.empty())
    terminals.for_each([&](std::uint32_t place) { offer(graph_.terminals()[place], {.cost = 0}); });
  for (std::uint32_t i = 0; i < splits.size(); ++i) merge(splits[i], i);

  bound_.choose(terminals);
  for (const Node node : labelled_) {
    labels_[node].viable = bound_.allows(node, labels_[node].cost);
    viable_waiting_ += labels_[node].viable ? 1 : 0;
  }
  if (viable_waiting_ == 0) return {};

  Group group{.terminals = terminals};
  grow(group);
  if (techniques_.separators && !group.branches.empty()) {
    bar_nodes(group, splits);
    prune_by_separators(group);
  }
  if (group.branches.empty()) return {};
  if (techniques_.separators) bar_nodes(group, splits);  // Fewer branches agree on more nodes.
  group.by_cost.resize(group.branches.back().cheaper);
  group.by_cost.shrink_to_fit();
  group.branches.shrink_to_fit();
  keep_used_splits(group, splits);
  std::ranges::sort(group.branches, {}, &Branch::node);
  return group;
}

void GroupSolver::offer(Node node, const Label& label) {
  Label& old = labels_[node];
  if (old.cost == kInfinite) labelled_.push_back(node);
  viable_waiting_ += (label.viable ? 1 : 0) - (old.viable ? 1 : 0);
  old = label;
}

void GroupSolver::merge(Split split, std::uint32_t index) {
  const std::vector<Branch>& ones = groups_[split.one].branches;
  const std::vector<Branch>& others = groups_[split.other].branches;
  budget_.spend(kQueueWork + (ones.size() + others.size()) / 2);
  auto other = others.begin();
  for (const Branch& one : ones) {
    while (other != others.end() && other->node < one.node) ++other;
    if (other == others.end()) return;
    if (other->node == one.node && one.cost + other->cost < labels_[one.node].cost)
      offer(one.node, {.cost = one.cost + other->cost, .split = index});
  }
}

// Dijkstra's search from the merges. It lists the branches by rising cost, and ends at the cost of
// the nearest terminal outside the group, which is in the rest of any tree and cannot be barred.
// Of two labels that tie, either will do: if one is in a best tree, the other is in one too.
void GroupSolver::grow(Group& group) {
  queue_.clear();
  for (const Node node : labelled_) queue_.push({labels_[node].cost, node});
  Cost most = kInfinite;
  std::uint32_t cheaper = 0;
  while (viable_waiting_ != 0 && queue_.top().first <= most) {
    const auto [cost, node] = queue_.take();
    const Label label = labels_[node];
    if (cost != label.cost) continue;
    budget_.spend(kQueueWork + graph_.degree(node));
    if (!group.by_cost.empty() && labels_[group.by_cost.back()].cost < cost)
      cheaper = static_cast<std::uint32_t>(group.by_cost.size());
    group.by_cost.push_back(node);

    viable_waiting_ -= label.viable ? 1 : 0;
    const bool viable = label.viable && (label.arc == kNone || bound_.allows(node, cost));
    if (viable) group.branches.push_back({node, cheaper, cost, label.arc, label.split});
    if (is_outside(node, group)) most = cost;
    for (const Arc arc : graph_.arcs_into(node)) {
      const Cost grown = cost + graph_.weight(node) + graph_.length(arc);
      if (grown >= labels_[graph_.tail(arc)].cost) continue;
      offer(graph_.tail(arc), {grown, arc, label.split, viable});
      queue_.push({grown, graph_.tail(arc)});
    }
  }
}

void GroupSolver::bar_nodes(Group& group, std::span<const Split> splits) {
  // For each split in use, the fewest nodes that its two halves bar at any of its merges.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> fewest(splits.size(), {kNone, kNone});
  for (const Branch& branch : group.branches) {
    if (branch.arc != kNone || branch.split == kNone) continue;
    budget_.spend(kQueueWork);
    auto& [one, other] = fewest[branch.split];
    one = std::min(one, groups_[splits[branch.split].one].branch_at(branch.node).cheaper);
    other = std::min(other, groups_[splits[branch.split].other].branch_at(branch.node).cheaper);
  }
  bool first = true;
  for (std::size_t i = 0; i < splits.size(); ++i) {
    if (fewest[i].first == kNone) continue;
    Bits barred;
    const auto add = [&](const Group& half, std::uint32_t count) {
      budget_.spend(count / 2 + half.barred.word_count());
      barred.add(half.barred);
      for (const Node node : std::span(half.by_cost).first(count)) barred.add(node);
    };
    add(groups_[splits[i].one], fewest[i].first);
    add(groups_[splits[i].other], fewest[i].second);
    if (std::exchange(first, false))
      group.barred = std::move(barred);
    else
      group.barred.keep_only(barred);
  }
}

// Marks all that `start` reaches through open nodes, and counts the outside terminals among them.
std::size_t GroupSolver::flood(Node start, const Group& group) {
  std::size_t terminals = 0;
  Work work = 0;
  marks_[start] = Mark::reached;
  for (stack_.assign(1, start); !stack_.empty();) {
    const Node node = stack_.back();
    stack_.pop_back();
    work += graph_.degree(node);
    terminals += is_outside(node, group) ? 1 : 0;
    for (const Arc arc : graph_.arcs_into(node)) {
      if (marks_[graph_.tail(arc)] != Mark::open) continue;
      marks_[graph_.tail(arc)] = Mark::reached;
      stack_.push_back(graph_.tail(arc));
    }
  }
  budget_.spend(work);
  return terminals;
}

// The rest of the tree joins the branch's node and all outside terminals without a barred node
// (Iwata and Shigemura). Cheaper branches bar less, so nodes open as the dearest are judged first.
void GroupSolver::prune_by_separators(Group& group) {
  std::ranges::fill(marks_, Mark::open);
  group.barred.for_each([&](Node node) { marks_[node] = Mark::closed; });
  std::uint32_t closed = group.branches.back().cheaper;
  for (const Node node : std::span(group.by_cost).first(closed)) marks_[node] = Mark::closed;
  std::size_t missing = graph_.terminals().size();
  group.terminals.for_each([&](std::uint32_t) { --missing; });
  if (marks_[root_] == Mark::open) missing -= flood(root_, group);

  const auto open = [&](Node node) {
    if (group.barred.has(node)) return;
    marks_[node] = Mark::open;
    bool reached = node == root_;
    for (const Arc arc : graph_.arcs_into(node))
      reached = reached || marks_[graph_.tail(arc)] == Mark::reached;
    if (reached) missing -= flood(node, group);
  };
  for (auto branch = group.branches.rbegin(); branch != group.branches.rend(); ++branch) {
    while (closed > branch->cheaper) open(group.by_cost[--closed]);
    labels_[branch->node].viable = missing == 0 && marks_[branch->node] == Mark::reached;
  }
  for (const Branch& branch : group.branches)
    if (branch.arc != kNone && !labels_[graph_.head(branch.arc)].viable)
      labels_[branch.node].viable = false;
  std::erase_if(group.branches, [&](const Branch& branch) { return !labels_[branch.node].viable; });
}

void GroupSolver::keep_used_splits(Group& group, std::span<const Split> splits) {
  std::vector<std::uint32_t> renamed(splits.size(), kNone);
  for (Branch& branch : group.branches) {
    if (branch.split == kNone) continue;
    if (renamed[branch.split] == kNone) {
      renamed[branch.split] = static_cast<std::uint32_t>(group.splits.size());
      group.splits.push_back(splits[branch.split]);
    }
    branch.split = renamed[branch.split];
  }
}

}  // namespace wayout::doors
