#pragma once

#include <vector>

#include "crowd/assignment.hpp"
#include "crowd/flow.hpp"

namespace wayout::crowd {

/// The network with a copy of each portal for each layer of time. A portal's clock is when somebody
/// who passes it would be out by the quickest way, so that only detours are rounded to layers.
class TimedFlow {
 public:
  /// People whom the flow sends on to a portal.
  struct Slot {
    in_time::Node portal;
    std::int64_t count;
  };
  /// People whose ways take about the same are one node.
  struct Cluster {
    std::vector<std::size_t> people;
    Flow::Node node;
    std::vector<std::pair<in_time::Node, Flow::Arc>> ways;
  };

  /// For a flow that is out by `horizon` at the latest. All must outlive it.
  TimedFlow(const Map& map, const Network& network, const AssignmentQuestion& question,
            double horizon, doors::Budget& budget);

  /// Lets people be out as late as `by`, which may fall only while the flow is clear.
  void set_end(double by);
  [[nodiscard]] Flow& flow() { return flow_; }

  /// After `Flow::send_most`.
  [[nodiscard]] Cut cut() const;
  [[nodiscard]] const std::vector<Cluster>& clusters() const { return clusters_; }
  /// Where those who pass a portal go next, by layer.
  [[nodiscard]] std::vector<std::vector<Slot>> slots(in_time::Node portal) const;
  /// From reaching a portal to being out, at the crowd's mean speed.
  [[nodiscard]] double tail(in_time::Node portal) const {
    return pace_ * network_->tails()[portal];
  }
  /// +∞ if the way is not safe.
  [[nodiscard]] double time_out(const Network::Way& way) const {
    return way.is_safe ? way.time + tail(way.portal) : kNever;
  }

 private:
  static constexpr int kLayers = 40;

  struct Copies {
    int first_layer = kLayers;
    Flow::Node first_node = 0;  ///< Each layer has three: before the portal, after it, and at home.
    double opens = kNever;      ///< When its first person can pass.
    std::vector<Flow::Arc> passes{};
    std::vector<std::vector<std::pair<in_time::Node, Flow::Arc>>> onward{};
  };

  [[nodiscard]] int layer_at(double time_out) const;
  [[nodiscard]] double start_of(int layer) const { return start_ + layer * layer_; }
  [[nodiscard]] Flow::Node before(in_time::Node portal, int layer) const;
  [[nodiscard]] std::int64_t cost_of(double detour) const;
  void add_copies(in_time::Node node);
  void add_arcs(in_time::Node node);
  void add_people();

  const std::vector<Person>* people_;
  const Network* network_;
  const AssignmentQuestion* question_;
  Flow flow_;
  double pace_ = 1;
  double start_ = kNever;
  double layer_ = 1;  // in seconds
  double by_ = 0;
  std::map<Destinations::Id, Flow::Node> shelters_;
  std::vector<Copies> copies_;
  std::vector<Cluster> clusters_;
  std::vector<std::pair<Flow::Arc, double>> detours_;  // from clusters, with when they are out
};

}  // namespace wayout::crowd
