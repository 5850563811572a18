#include "crowd/timed_flow.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

namespace wayout::crowd {

using in_time::Node;

TimedFlow::TimedFlow(const Map& map, const Network& network, const AssignmentQuestion& question,
                     double horizon, doors::Budget& budget)
    : people_(&map.people()),
      network_(&network),
      question_(&question),
      flow_(budget),
      copies_(network.portals().size()) {
  std::vector<double> first(copies_.size(), kNever);
  double paces = 0;
  double count = 0;
  for (const std::size_t person : question.people) {
    for (const Network::Way& way : network.ways_of(person))
      if (way.is_safe) first[way.portal] = std::min(first[way.portal], way.time);
    paces += network.pace(map.people()[person]) * static_cast<double>(map.people()[person].count);
    count += static_cast<double>(map.people()[person].count);
  }
  if (count > 0) pace_ = paces / count;
  first = network.earliest(std::move(first));
  for (Node node = 0; node < copies_.size(); ++node) {
    copies_[node].opens = first[node];
    start_ = std::min(start_, first[node] + tail(node));
  }
  layer_ = std::max(horizon - start_, 1e-3) / kLayers;
  for (const auto& [shelter, places] : question.shelters)
    flow_.add_arc(shelters_[shelter] = flow_.add_nodes(1), Flow::kSink,
                  std::max<std::int64_t>(places, 0));
  for (Node node = 0; node < copies_.size(); ++node) add_copies(node);
  for (Node node = 0; node < copies_.size(); ++node) add_arcs(node);
  add_people();
  budget.spend(16 * question.people.size());
}

int TimedFlow::layer_at(double time_out) const {
  const double layers = (time_out - start_) / layer_;
  return layers < kLayers ? static_cast<int>(std::max(layers, 0.0)) : kLayers;
}

Flow::Node TimedFlow::before(Node portal, int layer) const {
  return copies_[portal].first_node + 3 * std::max(layer - copies_[portal].first_layer, 0);
}

std::int64_t TimedFlow::cost_of(double detour) const {
  constexpr double kWorthSaving = 3;  // seconds
  return std::llround(std::max(detour, 0.0) / std::clamp(kWorthSaving, layer_ / 30, layer_ / 3));
}

void TimedFlow::add_copies(Node node) {
  const Portal& portal = network_->portals()[node];
  Copies& copies = copies_[node];
  copies.first_layer = layer_at(copies.opens + tail(node));
  copies.first_node = flow_.add_nodes(3 * static_cast<std::size_t>(kLayers - copies.first_layer));
  copies.onward.resize(kLayers - copies.first_layer);
  for (int layer = copies.first_layer; layer < kLayers; ++layer) {
    const Flow::Node in = before(node, layer);
    copies.passes.push_back(flow_.add_arc(in, in + 1, 0));
    // A queue on the way takes room and holds others up, so it is better to wait at the start.
    flow_.add_arc(in + 2, in, Flow::kAny);
    if (layer + 1 < kLayers) {
      flow_.add_arc(in, in + 3, Flow::kAny, cost_of(layer_) / 2);
      flow_.add_arc(in + 2, in + 5, Flow::kAny);
    }
    if (portal.kind == Portal::Kind::way_out)
      flow_.add_arc(in + 1, portal.shelter ? shelters_[*portal.shelter] : Flow::kSink, Flow::kAny);
  }
}

void TimedFlow::add_arcs(Node node) {
  if (network_->portals()[node].kind == Portal::Kind::way_out) return;
  Copies& copies = copies_[node];
  for (const in_time::Arc& arc : network_->arcs_from(node)) {
    const double detour = arc.duration * pace_ + tail(arc.to) - tail(node);
    if (!(detour < kLayers * layer_) || copies_[arc.to].first_layer == kLayers) continue;
    const auto later = static_cast<int>(std::lround(std::max(detour, 0.0) / layer_));
    // No circle is free.
    const std::int64_t cost = cost_of(detour) + (tail(arc.to) >= tail(node) ? 1 : 0);
    for (int layer = copies.first_layer;
         layer + later < kLayers && start_of(layer) - tail(node) < arc.deadline; ++layer)
      copies.onward[layer - copies.first_layer].emplace_back(
          arc.to,
          flow_.add_arc(before(node, layer) + 1, before(arc.to, layer + later), Flow::kAny, cost));
  }
}

void TimedFlow::add_people() {
  using Ways = std::vector<std::tuple<Node, int, std::int64_t>>;  // with layers and costs
  std::map<Ways, std::vector<std::size_t>> alike;
  for (const std::size_t person : question_->people) {
    double least = kNever;
    for (const Network::Way& way : network_->ways_of(person))
      least = std::min(least, time_out(way));
    Ways ways;
    for (const Network::Way& way : network_->ways_of(person))
      if (const int layer = layer_at(time_out(way)); layer < kLayers)
        ways.emplace_back(way.portal, layer, cost_of(time_out(way) - least));
    alike[std::move(ways)].push_back(person);
  }
  for (auto& [ways, people] : alike) {
    Cluster& cluster = clusters_.emplace_back(Cluster{std::move(people), flow_.add_nodes(1), {}});
    std::int64_t count = 0;
    for (const std::size_t person : cluster.people) count += (*people_)[person].count;
    flow_.add_arc(Flow::kSource, cluster.node, count);
    for (const auto& [portal, layer, cost] : ways) {
      cluster.ways.emplace_back(
          portal, flow_.add_arc(cluster.node, before(portal, layer) + 2, Flow::kAny, cost));
      if (cost > 0)
        detours_.emplace_back(cluster.ways.back().second,
                              time_out(*std::ranges::find(network_->ways_of(cluster.people[0]),
                                                          portal, &Network::Way::portal)));
    }
  }
}

void TimedFlow::set_end(double by) {
  constexpr double kJustBefore = 1e-6;
  by_ = by;
  for (const auto& [arc, out] : detours_) flow_.set_capacity(arc, out <= by ? Flow::kAny : 0);
  for (Node node = 0; node < copies_.size(); ++node) {
    const Portal& portal = network_->portals()[node];
    const Experience& known = question_->experience[node];
    const Copies& copies = copies_[node];
    const double closes = std::min(by - tail(node), portal.deadline - kJustBefore);
    std::int64_t passed = 0;
    for (int layer = copies.first_layer; const Flow::Arc arc : copies.passes) {
      const double end = std::min(start_of(layer + 1) - tail(node), closes);
      const std::int64_t all = std::min(portal.passes(copies.opens, end), known.most) - known.taken;
      const bool has_begun = start_of(layer++) - tail(node) <= closes;
      flow_.set_capacity(arc, all < Flow::kAny / 2 ? std::max<std::int64_t>(all - passed, 0)
                              : has_begun          ? Flow::kAny
                                                   : 0);
      passed = std::max(passed, all);
    }
  }
}

Cut TimedFlow::cut() const {
  Cut cut{.people = {}, .offsets = std::vector(copies_.size(), kNever), .precision = layer_};
  for (const Cluster& cluster : clusters_)
    if (flow_.is_reachable(cluster.node))
      cut.people.insert(cut.people.end(), cluster.people.begin(), cluster.people.end());
  for (Node node = 0; node < copies_.size(); ++node)
    for (int layer = copies_[node].first_layer; const Flow::Arc arc : copies_[node].passes) {
      const Flow::Node in = before(node, layer++);
      if (flow_.on(arc) > 0 && flow_.is_reachable(in) && !flow_.is_reachable(in + 1))
        cut.offsets[node] = std::max(by_ - start_of(layer), 0.0);
    }
  return cut;
}

std::vector<std::vector<TimedFlow::Slot>> TimedFlow::slots(Node portal) const {
  std::vector<std::vector<Slot>> layers;
  for (const auto& arcs : copies_[portal].onward) {
    std::vector<Slot> slots;
    for (const auto& [next, arc] : arcs)
      if (flow_.on(arc) > 0) slots.push_back({next, flow_.on(arc)});
    if (!slots.empty()) layers.push_back(std::move(slots));
  }
  return layers;
}

}  // namespace wayout::crowd
