#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "verify/board.hpp"
#include "verify/verify_crowd.hpp"
#include "verify/verify_fire.hpp"
#include "wayout/verify.hpp"

namespace wayout {
namespace verify {
namespace {

struct Door {
  Position first_cell;
  std::int64_t cost = 1;
};

// Finds the door that a door cell belongs to.
class DoorIndex {
 public:
  explicit DoorIndex(const DoorLayer& layer) : layer_(&layer), first_cells_(layer.costs.size()) {
    for (const DoorLayer::Part& part : layer.parts)
      if (!first_cells_.at(part.door)) first_cells_[part.door] = part.cell;
  }

  [[nodiscard]] Door at(Position cell) const {
    const auto part = std::ranges::lower_bound(layer_->parts, cell, {}, &DoorLayer::Part::cell);
    if (part == layer_->parts.end() || part->cell != cell) return {cell};
    return {*first_cells_[part->door], layer_->costs[part->door]};
  }

 private:
  const DoorLayer* layer_;
  std::vector<std::optional<Position>> first_cells_;
};

// The cells that have a way out once every door is open.
Table<char> cells_with_way_out(const Board& board) {
  Table<char> reached(board.map(), 0);
  std::vector<Position> pending;
  const auto reach = [&](Position cell) {
    reached[cell] = 1;
    pending.push_back(cell);
  };
  board.for_each_cell([&](Position cell) {
    if (board.is_way_out(cell)) reach(cell);
  });
  while (!pending.empty()) {
    const Position cell = pending.back();
    pending.pop_back();
    for (const Position next : board.neighbours(cell))
      if (board.allows_step(cell, next) && reached[next] == 0) reach(next);
  }
  return reached;
}

Fault check_cost(const Board& board, const DoorIndex& doors, const DoorPlan& plan) {
  if (std::ranges::adjacent_find(plan.doors, std::greater_equal{}) != plan.doors.end())
    return "the opened doors are not listed once each, in reading order";
  std::int64_t cost = 0;
  for (const Position cell : plan.doors) {
    if (board.at(cell) != Cell::door || doors.at(cell).first_cell != cell)
      return fmt::format("{} is not the first cell of a door", to_text(cell));
    cost += doors.at(cell).cost;
  }
  if (cost != plan.cost) return fmt::format("the opened doors cost {}, not {}", cost, plan.cost);
  if (plan.lower_bound < 0 || plan.lower_bound > cost)
    return fmt::format("the lower bound {} is not between 0 and the cost", plan.lower_bound);
  if (plan.optimal && plan.lower_bound != cost)
    return "the plan is called optimal, but its lower bound is under its cost";
  return {};
}

Fault check_route(const Board& board, const DoorIndex& doors, const DoorPlan& plan,
                  const Walk& walk) {
  if (Fault fault = board.check_steps(walk.start, walk.route)) return fault;
  for (const Position cell : walk.route)
    if (board.at(cell) == Cell::door &&
        !std::ranges::binary_search(plan.doors, doors.at(cell).first_cell))
      return fmt::format("the route passes the closed door at {}", to_text(cell));
  if (!board.is_way_out(walk.route.back()))
    return fmt::format("the route ends at {}, which is no way out", to_text(walk.route.back()));
  return {};
}

Fault check_doors(const Map& map, const DoorPlan& plan) {
  const Board board(map, 4);
  const DoorIndex doors(map.door_layer);
  if (Fault fault = check_cost(board, doors, plan)) return fault;
  std::optional<Table<char>> has_way_out;
  return check_people(map, plan.people, [&](const Walk& walk) -> Fault {
    if (walk.status == Status::escapes) return check_route(board, doors, plan, walk);
    if (walk.status == Status::too_late) return "nobody is too late in a plan of doors";
    if (!has_way_out) has_way_out = cells_with_way_out(board);
    if ((*has_way_out)[walk.start] != 0) return "they are called walled in, but have a way out";
    return {};
  });
}

Fault check_doors_in_time(const Map& map, const Map& drawn, const TimedDoorPlan& plan,
                          Scenario scenario) {
  const Board board(map, 4);
  const DoorIndex doors(map.door_layer);
  if (Fault fault = check_cost(board, doors, plan.doors)) return fault;
  const auto agree = [](const Walk& walk, const Escape& escape) {
    return walk.start == escape.start && walk.status == escape.status && walk.route == escape.route;
  };
  if (!std::ranges::equal(plan.doors.people, plan.fire.people, agree))
    return "the plan's two lists of people differ";
  std::vector<Position> shut;
  board.for_each_cell([&](Position cell) {
    if (board.at(cell) == Cell::door &&
        !std::ranges::binary_search(plan.doors.doors, doors.at(cell).first_cell))
      shut.push_back(cell);
  });
  scenario.door_holds = scenario.door_holds.value_or(0);
  if (is_crowd(map, scenario)) return check_crowd(map, drawn, shut, plan.fire, scenario);
  return check_escapes_past(shut, map, plan.fire, scenario);
}

}  // namespace
}  // namespace verify

std::optional<std::string> find_fault(const Map& map, const DoorPlan& plan) {
  return verify::check_doors(map, plan);
}

std::optional<std::string> find_fault(const Map& map, const TimedDoorPlan& plan,
                                      const Scenario& scenario, const Map* drawn) {
  return verify::check_doors_in_time(map, drawn != nullptr ? *drawn : map, plan, scenario);
}

}  // namespace wayout
