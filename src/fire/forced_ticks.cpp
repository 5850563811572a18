#include "fire/forced_ticks.hpp"

#include <algorithm>

#include "bits/door_wave.hpp"
#include "fire/tick_arrivals.hpp"
#include "fire/tick_escape.hpp"
#include "site/scenario_check.hpp"

namespace wayout::fire {
namespace {

class DoorWavePlanner {
 public:
  DoorWavePlanner(const Map& map, int max_doors, const Limits& limits)
      : map_(map),
        layers_(Layers::of(map)),
        max_doors_(static_cast<std::uint32_t>(max_doors)),
        limits_(limits),
        ways_out_(bits::Goals::ways_out(map)) {
    if (layers_.fires.any()) closures_.emplace(layers_, ways_out_, limits);
  }

  [[nodiscard]] Escape escape(Position start, bool with_route) const {
    Escape escape{.start = start, .deadline = -kForever};
    std::optional<bits::Finish> finish;
    bits::DoorWave wave(layers_, ways_out_, start, max_doors_, with_route);
    for (; !wave.spent(); wave.advance()) {
      const bits::Tick now = wave.time();
      const bool may_be_sooner = escape.deadline > 0 && finish && now < finish->time;
      const bool may_close_later =
          escape.deadline < (closures_ ? static_cast<double>(closures_->last() - now) : kForever) ||
          escape.deadline == -kForever;
      if (!may_be_sooner && !may_close_later) break;
      for (const Patch patch : wave.contacts())
        patch.for_each(layers_.tiling(), [&](Position cell) { reach(cell, now, escape, finish); });
      if (now % 64 == 0) bits::stop_if_asked(limits_);
    }
    if (finish) {
      escape.status = Status::escapes;
      escape.time = static_cast<double>(finish->time);
      if (with_route) escape.route = wave.route_to(finish->cell, finish->steps);
    } else if (escape.deadline_cell) {
      escape.status = Status::too_late;
    }
    return escape;
  }

 private:
  // Of the ways out that one person can reach, either all burn or none does.
  void reach(Position cell, bits::Tick now, Escape& escape,
             std::optional<bits::Finish>& finish) const {
    const std::optional<bits::Tick> closes = closures_ ? closures_->at(cell) : std::nullopt;
    const double deadline = closes ? static_cast<double>(*closes - now) : kForever;
    if (deadline > escape.deadline) {
      escape.deadline = deadline;
      if (closes) escape.deadline_cell = cell;
    }
    const bits::Tick out = now + bits::last_step(map_, cell);
    if (deadline > 0 && (!finish || out < finish->time)) finish = {cell, now, out};
  }

  const Map& map_;
  const Layers& layers_;
  std::uint32_t max_doors_;
  const Limits& limits_;
  bits::Goals ways_out_;
  std::optional<GoalArrivals> closures_;
};

}  // namespace

bool door_waves_apply(const Map& map, const Scenario& scenario) {
  // The weighted search serves all people at once, and pays only for the counts that are of use.
  constexpr std::size_t kMostPeople = 32;
  constexpr int kMostDoors = 63;
  const DoorLayer& doors = map.door_layer;
  return is_plain(scenario) && ticks_apply(map) && Layers::of(map).doors.allocated() &&
         doors.parts.empty() && map.people().size() <= kMostPeople &&
         scenario.max_doors <= kMostDoors;
}

std::optional<std::int64_t> forced_escape_time(const Map& map, Position start, int max_doors,
                                               const Limits& limits, Route* route) {
  if (!Layers::of(map).doors.allocated()) return escape_time(map, start, limits, route);
  Escape escape = DoorWavePlanner(map, max_doors, limits).escape(start, route != nullptr);
  if (escape.status != Status::escapes) return std::nullopt;
  if (route != nullptr) *route = std::move(escape.route);
  return static_cast<std::int64_t>(escape.time);
}

FirePlan escape_by_door_waves(const Map& map, int max_doors, const Limits& limits) {
  const DoorWavePlanner planner(map, max_doors, limits);
  FirePlan plan;
  for (const Person& person : map.people())
    plan.people.push_back(planner.escape(person.start, true));
  return plan;
}

}  // namespace wayout::fire
