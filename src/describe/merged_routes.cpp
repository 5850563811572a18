#include "describe/merged_routes.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "describe/outcomes.hpp"

namespace wayout::describe {
namespace {

struct Step {
  Position to;
  std::int64_t people = 0;
};

struct Node {
  std::vector<Step> steps;  // out of it
  int steps_in = 0;
  bool is_end = false;  // somebody starts or stops here

  // If so, all who come take the one step out.
  [[nodiscard]] bool is_passed_through() const {
    return !is_end && steps_in == 1 && steps.size() == 1;
  }
};

struct CellHash {
  std::size_t operator()(Position cell) const {
    return std::hash<std::uint64_t>{}(std::bit_cast<std::uint64_t>(cell));
  }
};

using Network = std::unordered_map<Position, Node, CellHash>;

void add_route(Network& network, const Map& map, const Outcome& outcome) {
  Node* node = &network[outcome.route.front()];
  node->is_end = true;
  for (std::size_t i = 1; i < outcome.route.size(); ++i) {
    const Position to = outcome.route[i];
    Node& next = network[to];
    if (map.floors() > 1 && map.floor_of(to) != map.floor_of(outcome.route[i - 1])) {
      node->is_end = next.is_end = true;
    } else if (const auto step = std::ranges::find(node->steps, to, &Step::to);
               step != node->steps.end()) {
      step->people += outcome.count;
    } else {
      node->steps.push_back({to, outcome.count});
      ++next.steps_in;
    }
    node = &next;
  }
  node->is_end = true;
}

Stretch follow(const Network& network, Position start, Step first) {
  Stretch stretch{{start, first.to}, first.people};
  Position heading{first.to.row - start.row, first.to.col - start.col};
  for (const Node* node = &network.at(first.to); node->is_passed_through();) {
    const Position from = stretch.corners.back();
    const Position to = node->steps.front().to;
    const Position next_heading{to.row - from.row, to.col - from.col};
    if (next_heading == heading) stretch.corners.pop_back();
    stretch.corners.push_back(to);
    heading = next_heading;
    node = &network.at(to);
  }
  return stretch;
}

}  // namespace

std::vector<Stretch> merged_routes(const Result& result) {
  Network network;
  for_each_part(outcomes_of(result), [&](const Outcome& outcome) {
    if (outcome.route.size() > 1 && outcome.count > 0) add_route(network, *result.map, outcome);
  });
  std::vector<Stretch> stretches;
  for (const auto& [cell, node] : network)
    if (!node.is_passed_through())
      for (const Step step : node.steps) stretches.push_back(follow(network, cell, step));
  std::ranges::sort(stretches, {}, &Stretch::corners);
  return stretches;
}

}  // namespace wayout::describe
