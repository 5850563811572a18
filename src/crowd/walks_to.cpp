#include "crowd/walks_to.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>
#include <unordered_map>

#include "field/field_search.hpp"

namespace wayout::crowd {
namespace {

constexpr int kNoMove = field::kFirstLink;

// A barrier gets its value by straight steps, and passes it on only along itself.
void spread_to(std::span<const Position> barriers, const Terrain& terrain, TimeField& field) {
  for (const Position cell : barriers) field[terrain.index(cell)] = -kNever;
  const auto raise = [&](Position cell) {
    double& own = field[terrain.index(cell)];
    for (int move = 0; move < 4; ++move)
      own = std::max(own, std::min(terrain.arrival_time(cell),
                                   terrain.step_deadline(field.data(), cell, move)));
  };
  std::ranges::for_each(barriers, raise);
  std::for_each(barriers.rbegin(), barriers.rend(), raise);
}

}  // namespace

WalksTo::WalksTo(const Ground& ground, std::span<const Position> targets, Box box,
                 std::span<const Position> others, const TimeField& deadlines, TimeField& scratch,
                 ProgressMeter& progress)
    : ground_(&ground), box_(box) {
  const auto search = [&](const Terrain& terrain, const auto& seed_of) {
    for (const Position cell : targets) scratch[terrain.index(cell)] = -kNever;
    field::FieldSearch field_search(terrain, scratch.span(), progress);
    for (const Position cell : targets) field_search.seed(cell, seed_of(cell));
    field_search.run();
    spread_to(others, terrain, scratch);
    std::vector<float> values;
    values.reserve(index(box[1]) + 1);
    for (std::int32_t row = box[0].row; row <= box[1].row; ++row)
      for (double& time :
           scratch.span().subspan(terrain.index({row, box[0].col}), box[1].col - box[0].col + 1)) {
        values.push_back(static_cast<float>(std::isnan(time) ? -kNever : ground.seconds(time)));
        if (!std::isnan(time)) time = -kNever;
      }
    for (const std::span<const Position> cells : {targets, others})
      for (const Position cell : cells)
        if (ground.barriers.test(cell)) scratch[terrain.index(cell)] = kWall;
    return values;
  };
  times_ = search(ground.terrain.without_hazard(), [](Position /*cell*/) { return 0.0; });
  if (!deadlines.empty())
    deadlines_ = search(ground.terrain,
                        [&](Position cell) { return deadlines[ground.terrain.index(cell)]; });
  best_moves_.resize(times_.size());
}

// Calls `visit(move, next, seconds)`.
template <typename Visit>
void WalksTo::for_each_step(Position from, Visit visit) const {
  const Terrain& terrain = ground_->terrain;
  terrain.for_each_move(from, [&](int move, Position next) {
    const double left = walk(next);
    if (!(left < kNever) || terrain.side_limit(ground_->walls.data(), from, move) == -kNever)
      return;
    if (left > 0 && ground_->barriers.test(next) &&
        (!ground_->barriers.test(from) || ground_->model->is_exit(next)))
      return;
    visit(move, next, ground_->seconds(terrain.step_time(from, move)));
  });
}

bool WalksTo::is_safe(Position from, int move, double then) const {
  return deadlines_.empty() ||
         (then < deadline(field::moved(from, move)) &&
          then < ground_->seconds(ground_->terrain.side_limit(ground_->walls.data(), from, move)));
}

int WalksTo::best_move(Position from) {
  std::uint8_t& known = best_moves_[index(from)];
  if (known > 0) return known - 1;
  int best = kNoMove;
  double least = kNever;
  for_each_step(from, [&](int move, Position next, double step) {
    if (walk(next) >= walk(from) || walk(next) + step >= least) return;
    least = walk(next) + step;
    best = move;
  });
  known = static_cast<std::uint8_t>(best + 1);
  return best;
}

// By A*. It is without its first cell.
Route WalksTo::detour(Position from, double time) const {
  struct Reached {
    double time;
    Position before;
  };
  using Entry = std::tuple<double, double, Position>;  // the estimate, and minus the time
  std::unordered_map<std::size_t, Reached> reached{{index(from), {time, from}}};
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (queue.emplace(0, -time, from); !queue.empty();) {
    const Position cell = std::get<Position>(queue.top());
    const double now = -std::get<1>(queue.top());
    queue.pop();
    if (now > reached.at(index(cell)).time) continue;
    if (walk(cell) == 0) {
      Route route;
      for (Position at = cell; at != from; at = reached.at(index(at)).before) route.push_back(at);
      std::ranges::reverse(route);
      return route;
    }
    for_each_step(cell, [&](int move, Position next, double step) {
      if (!is_safe(cell, move, now + step)) return;
      const auto [known, is_new] = reached.try_emplace(index(next));
      if (!is_new && known->second.time <= (now + step) * (1 + 1e-9)) return;
      known->second = {now + step, cell};
      queue.emplace(now + step + walk(next), -now - step, next);
    });
  }
  return {};
}

bool WalksTo::extend(Route& route, double time) {
  const std::size_t size = route.size();
  const Position from = route.back();
  if (!(walk(from) < kNever)) return false;
  for (double now = time; walk(route.back()) > 0;) {
    const int move = best_move(route.back());
    if (move != kNoMove && !deadlines_.empty())
      now += ground_->seconds(ground_->terrain.step_time(route.back(), move));
    if (move != kNoMove && is_safe(route.back(), move, now)) {
      route.push_back(field::moved(route.back(), move));
      continue;
    }
    const auto [known, is_new] = detours_.try_emplace({from, time});
    if (is_new) known->second = detour(from, time);
    route.resize(size);
    route.insert(route.end(), known->second.begin(), known->second.end());
    return !known->second.empty();
  }
  return true;
}

}  // namespace wayout::crowd
