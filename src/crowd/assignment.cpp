#include "crowd/assignment.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "crowd/timed_flow.hpp"

namespace wayout::crowd {
namespace {

using in_time::Node;
using Slot = TimedFlow::Slot;

// Appends the slots in turn and in small pieces, so that each is fed from first to last.
void add_mixed(std::span<const Slot> slots, std::deque<Slot>& into) {
  constexpr std::int64_t kMostPieces = 16;
  std::vector<std::tuple<double, Node, std::int64_t>> pieces;
  for (const auto [portal, count] : slots) {
    const std::int64_t parts = std::min(count, slots.size() == 1 ? 1 : kMostPieces);
    for (std::int64_t part = 0; part < parts; ++part)
      pieces.emplace_back((static_cast<double>(part) + 0.5) / static_cast<double>(parts), portal,
                          (count + part) / parts);
  }
  std::ranges::sort(pieces);
  for (const auto& [turn, portal, count] : pieces) into.push_back({portal, count});
}

/// Turns a flow into paths. People pass a portal in the order in which they come, so each takes the
/// next of its slots, whichever layer the flow had them in.
class PathTracer {
 public:
  PathTracer(const Map& map, const Network& network, TimedFlow& timed)
      : people_(map.people()),
        network_(network),
        slots_(network.portals().size()),
        free_from_(slots_.size(), -kNever) {
    for (Node portal = 0; portal < slots_.size(); ++portal)
      for (const std::vector<Slot>& layer : timed.slots(portal)) add_mixed(layer, slots_[portal]);
    for (const TimedFlow::Cluster& cluster : timed.clusters()) {
      std::vector<Slot> ways;
      for (const auto& [portal, arc] : cluster.ways)
        if (const std::int64_t count = timed.flow().on(arc); count > 0)
          ways.push_back({portal, count});
      set_off(cluster.people, ways);
    }
  }

  std::vector<Assignment::Path> paths(doors::Budget& budget) && {
    std::map<std::pair<std::size_t, std::vector<Node>>, std::int64_t> finished;
    while (!coming_.empty()) {
      const auto [time, index] = coming_.top();
      coming_.pop();
      Assignment::Path path = std::move(under_way_[index]);
      budget.spend(64);
      if (network_.portals()[path.portals.back()].kind == Portal::Kind::way_out) {
        finished[{path.person, std::move(path.portals)}] += path.count;
      } else {
        pass(path, time);
      }
    }
    std::vector<Assignment::Path> paths;
    paths.reserve(finished.size());
    for (const auto& [key, count] : finished) paths.push_back({key.first, key.second, count});
    return paths;
  }

 private:
  // Calls `take(portal, people)` for the next slots, as far as there are any.
  template <typename Take>
  static void use(std::deque<Slot>& slots, std::int64_t count, Take take) {
    while (count > 0 && !slots.empty()) {
      const std::int64_t people = std::min(count, slots.front().count);
      take(slots.front().portal, people);
      count -= people;
      slots.front().count -= people;
      if (slots.front().count == 0) slots.pop_front();
    }
  }

  void set_off(std::span<const std::size_t> people, std::span<const Slot> ways) {
    std::deque<Slot> slots;
    add_mixed(ways, slots);
    for (const std::size_t person : people)
      use(slots, people_[person].count, [&](Node portal, std::int64_t count) {
        send({person, {portal}, count},
             std::ranges::find(network_.ways_of(person), portal, &Network::Way::portal)->time);
      });
  }

  void send(Assignment::Path path, double time) {
    coming_.emplace(time, under_way_.size());
    under_way_.push_back(std::move(path));
  }

  void pass(const Assignment::Path& path, double time) {
    const Node node = path.portals.back();
    use(slots_[node], path.count, [&](Node next, std::int64_t count) {
      const double passes = std::max(time, free_from_[node]);
      free_from_[node] = passes + static_cast<double>(count) / network_.portals()[node].capacity;
      std::vector<Node> portals(path.portals.begin(), std::ranges::find(path.portals, next));
      portals.push_back(next);
      const double walk =
          std::ranges::find(network_.arcs_from(node), next, &in_time::Arc::to)->duration;
      send({path.person, std::move(portals), count},
           passes + walk * network_.pace(people_[path.person]));
    });
  }

  const std::vector<Person>& people_;
  const Network& network_;
  std::vector<std::deque<Slot>> slots_;  // by portal
  std::vector<double> free_from_;
  std::vector<Assignment::Path> under_way_;
  std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>,
                      std::greater<>>
      coming_;
};

}  // namespace

Assignment assign(const Map& map, const Network& network, const AssignmentQuestion& question,
                  doors::Budget& budget) {
  constexpr double kStep = 1.004;
  // The horizon doubles for as long as that saves more.
  std::optional<TimedFlow> timed;
  std::int64_t most = -1;
  double horizon = 0;
  for (double next = std::max(question.likely_time, 1.0); most < question.most_saved; next *= 2) {
    TimedFlow longer(map, network, question, next, budget);
    longer.set_end(next);
    const std::int64_t saved = longer.flow().send_most();
    if (saved <= most) break;
    most = saved;
    horizon = next;
    timed = std::move(longer);
  }

  Assignment assignment;
  Flow& flow = timed.value().flow();
  flow.clear();
  double by = std::min(std::max(question.least_time, horizon / 8) / kStep, horizon);
  timed->set_end(by);
  for (std::int64_t saved = 0; (saved += flow.send_most()) < most && by < horizon;) {
    assignment.cut = timed->cut();
    const double short_by = static_cast<double>(most - saved) / static_cast<double>(most);
    timed->set_end(by = std::min(by * std::max(kStep, 1 + short_by / 4), horizon));
  }
  flow.clear();
  flow.send_most_cheaply();
  assignment.paths = PathTracer(map, network, *timed).paths(budget);
  for (Node node = 0; node < network.portals().size(); ++node)
    assignment.last.push_back(by - timed->tail(node));
  return assignment;
}

}  // namespace wayout::crowd
