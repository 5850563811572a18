#pragma once

// The states of the exact search. A *branch* is a part of a tree that hangs from one node and
// serves a *group* of terminals; its cost leaves out the weight of that node. So a branch that
// grows by an arc pays that arc's cost, and two branches at one node merge for the sum of theirs.
//
// In a best tree, the *rest*, which is all but the branch, has no node at which the same group
// could hang for less. Such nodes are *barred*, and so are those barred by the branch's parts.

#include <span>
#include <vector>

#include "doors/bits.hpp"
#include "doors/branch_bound.hpp"
#include "doors/graph_search.hpp"
#include "doors/techniques.hpp"

namespace wayout::doors {

/// Two groups, by their places in the search's list, that make up a third.
struct Split {
  std::uint32_t one = kNone;
  std::uint32_t other = kNone;

  friend auto operator<=>(const Split&, const Split&) = default;
};

struct Branch {
  Node node = 0;
  std::uint32_t cheaper = 0;  ///< At this many of `Group::by_cost`, the group hangs for less.
  Cost cost = 0;
  Arc arc = kNone;              ///< The arc out of `node` by which it grew, if it did.
  std::uint32_t split = kNone;  ///< The merge that it began with, unless at a lone terminal.
};

struct Group {
  Bits terminals{};                ///< By places in `Graph::terminals`.
  std::vector<Branch> branches{};  ///< Those that a best tree may have, by rising node.
  std::vector<Split> splits{};
  std::vector<Node> by_cost{};  ///< Nodes by the rising cost of hanging the group there.
  Bits barred{};                ///< The nodes that the parts of every one of the branches bar.

  /// There must be one.
  [[nodiscard]] const Branch& branch_at(Node node) const {
    return *std::ranges::lower_bound(branches, node, {}, &Branch::node);
  }
};

/// Works out the branches of one group after another.
class GroupSolver {
 public:
  /// `groups` holds those solved so far. All arguments must outlive the solver.
  GroupSolver(const Graph& graph, Node root, const std::vector<Group>& groups, BranchBound& bound,
              const Techniques& techniques, Budget& budget);

  /// The group of `terminals`, given all its `splits`, of which a lone terminal has none.
  [[nodiscard]] Group solve(const Bits& terminals, std::span<const Split> splits);

 private:
  struct Label {
    Cost cost = kInfinite;
    Arc arc = kNone;
    std::uint32_t split = kNone;
    bool viable = false;  ///< If not, the label only serves to bar nodes.
  };
  enum class Mark : std::uint8_t { open, closed, reached };

  [[nodiscard]] bool is_outside(Node node, const Group& group) const {
    return graph_.is_terminal(node) && !group.terminals.has(place_[node]);
  }
  void offer(Node node, const Label& label);
  void merge(Split split, std::uint32_t index);
  void grow(Group& group);
  void bar_nodes(Group& group, std::span<const Split> splits);
  void prune_by_separators(Group& group);
  std::size_t flood(Node start, const Group& group);
  static void keep_used_splits(Group& group, std::span<const Split> splits);

  const Graph& graph_;
  Node root_;
  const std::vector<Group>& groups_;
  BranchBound& bound_;
  const Techniques& techniques_;
  Budget& budget_;
  std::vector<std::uint32_t> place_;  ///< Of each terminal, in `Graph::terminals`.
  std::vector<Label> labels_;
  std::vector<Node> labelled_;
  std::size_t viable_waiting_ = 0;  ///< Viable labels that are not yet final.
  NodeQueue<Cost> queue_;
  std::vector<Mark> marks_;
  std::vector<Node> stack_;
};

}  // namespace wayout::doors
