#include "crowd/flow.hpp"

#include <algorithm>
#include <utility>

#include "doors/graph_search.hpp"

namespace wayout::crowd {

Flow::Node Flow::add_nodes(std::size_t count) {
  from_.resize(from_.size() + count);
  return static_cast<Node>(from_.size() - count);
}

Flow::Arc Flow::add_arc(Node from, Node to, std::int64_t capacity, std::int64_t cost) {
  const auto arc = static_cast<Arc>(edges_.size());
  edges_.insert(edges_.end(), {{to, capacity, cost}, {from, 0, -cost}});
  from_[from].push_back(arc);
  from_[to].push_back(arc + 1);
  return arc;
}

void Flow::clear() {
  for (Arc arc = 0; arc < edges_.size(); arc += 2)
    edges_[arc].room += std::exchange(edges_[arc + 1].room, 0);
}

bool Flow::find_levels(bool only_cheapest) {
  budget_->spend(edges_.size());
  levels_.assign(from_.size(), -1);
  levels_[kSource] = 0;
  std::vector<Node> queue{kSource};
  for (std::size_t i = 0; i < queue.size() && levels_[kSink] < 0; ++i)
    for (const Arc arc : from_[queue[i]])
      if (const Node to = edges_[arc].to; levels_[to] < 0 && is_usable(arc, only_cheapest)) {
        levels_[to] = levels_[queue[i]] + 1;
        queue.push_back(to);
      }
  return levels_[kSink] >= 0;
}

std::int64_t Flow::push(Node node, std::int64_t most, bool only_cheapest) {
  if (node == kSink) return most;
  std::int64_t sent = 0;
  for (std::size_t& next = next_[node]; next < from_[node].size(); ++next) {
    const Arc arc = from_[node][next];
    if (levels_[edges_[arc].to] != levels_[node] + 1 || !is_usable(arc, only_cheapest)) continue;
    const std::int64_t more =
        push(edges_[arc].to, std::min(most - sent, edges_[arc].room), only_cheapest);
    edges_[arc].room -= more;
    edges_[arc ^ 1].room += more;
    sent += more;
    if (sent == most) break;
  }
  return sent;
}

std::int64_t Flow::send(bool only_cheapest) {
  std::int64_t sent = 0;
  while (find_levels(only_cheapest)) {
    next_.assign(from_.size(), 0);
    sent += push(kSource, kAny, only_cheapest);
  }
  return sent;
}

// The primal-dual method: prices keep every reduced cost at 0 or more.
std::int64_t Flow::send_most_cheaply() {
  prices_.assign(from_.size(), 0);
  doors::GraphSearch<std::int64_t> search(from_.size(), kAny);
  for (std::int64_t sent = 0;; search.reset()) {
    sent += send(true);
    search.reach(kSource, 0);
    for (Node node = 0; (node = search.settle()) != doors::kNone && node != kSink;)
      for (const Arc arc : from_[node])
        if (edges_[arc].room > 0) search.reach(edges_[arc].to, search[node] + reduced_cost(arc));
    if (search[kSink] == kAny) return sent;
    for (Node node = 0; node < from_.size(); ++node)
      prices_[node] += std::min(search[node], search[kSink]);
  }
}

}  // namespace wayout::crowd
