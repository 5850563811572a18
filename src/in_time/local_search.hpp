#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "in_time/open_doors.hpp"

namespace wayout::in_time {

/// Finds good plans by ruin and repair: shut some doors that lie close together, and give each
/// person whom that strands the cheapest way to join the others in time. Some worse plans are kept,
/// ever fewer in the course of a round, as in simulated annealing.
class LocalSearch {
 public:
  /// `graph` must outlive it.
  LocalSearch(const TimedGraph& graph, Budget& budget);

  /// Starts from `doors`, with more for whoever needs them. False if even that saves not everybody.
  bool start_from(std::span<const Door> doors);
  /// One round. It ends on the best plan that it has seen.
  void improve(Work effort);
  /// It lets everybody out, and has no needless door.
  [[nodiscard]] const OpenDoors& plan() const { return open_; }

 private:
  struct Label {
    double cost;
    double time;
    Node node;
    std::uint32_t before;  // in `settled_`

    bool operator<(const Label& other) const {
      return cost < other.cost || (cost == other.cost && time < other.time);
    }
  };

  [[nodiscard]] std::uint64_t random(std::uint64_t bound);
  void ruin();
  bool repair(Cost most);
  bool connect(Node person, double most);

  const TimedGraph& graph_;
  Budget& budget_;
  OpenDoors open_;
  std::uint64_t draws_ = 0;
  std::uint64_t noise_seed_ = 0;
  double noise_ = 0;  // the share by which a price may seem higher

  std::vector<double> earliest_;
  std::vector<Label> settled_;
  field::MergedQueue<Label> queue_;
  std::vector<std::uint8_t> in_ball_;
};

}  // namespace wayout::in_time
