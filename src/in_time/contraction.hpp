#pragma once

#include <span>
#include <vector>

#include "doors/door_table.hpp"
#include "in_time/timed_graph.hpp"
#include "site/timed_model.hpp"

namespace wayout::in_time {

/// A cell with people on it. Doors that save the last to set off from it save them all.
struct Start {
  Position cell;
  double set_off = 0;
};

struct Contraction {
  TimedGraph graph;
  std::vector<doors::Door> doors;  ///< By `Door`.
  std::vector<Door> occupied;      ///< People stand in these, so they are opened and have no price.
};

/// The graph of all that people from `starts` can reach in time. It loses nothing: a set of doors
/// gets somebody out there exactly if it does on the grid. `deadlines` are those with every door
/// open, and let all of `starts` escape. Near-linear in the cells that they can reach.
[[nodiscard]] Contraction contract(const Map& map, const doors::DoorTable& table,
                                   const TimedModel& model, const TimeField& deadlines,
                                   std::span<const Start> starts, Budget& budget);

}  // namespace wayout::in_time
