#include "fire/route_search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <stdexcept>
#include <tuple>

#include "fire/shared_routes.hpp"

namespace wayout::fire {
namespace {

constexpr std::uint8_t kUnreached = 0;
constexpr std::uint8_t kStart = 255;

// From here on, as past a cell of next to no speed, an estimate rounds off a good part of a step.
constexpr double kCoarseEstimate = 0x1p66;

// Among equal estimates the one that has come farthest goes first, so ties are not explored. Coarse
// ones only seem to tie, and that order would reach their cells again and again.
constexpr auto kGoesAfter = [](const auto& a, const auto& b) {
  if (a.estimate != b.estimate) return a.estimate > b.estimate;
  if (a.estimate >= kCoarseEstimate && a.time != b.time) return a.time > b.time;
  return std::tie(a.time, a.is_out, b.cell) < std::tie(b.time, b.is_out, a.cell);
};

// About one cell in 32 of any way.
bool is_worth_noting(Position cell) {
  return (static_cast<std::uint32_t>(cell.row) * 0x9E3779B1U +
          static_cast<std::uint32_t>(cell.col) * 0x85EBCA6BU) >>
             27 ==
         0;
}

}  // namespace

RouteSearch::RouteSearch(const TimedModel& model, const TimeField& deadlines,
                         const TimeField& walks)
    : model_(&model),
      deadlines_(deadlines.data()),
      walks_(walks.data()),
      times_(deadlines.size(), Use::sparse),
      came_by_(deadlines.size(), Use::sparse) {}

RouteSearch::Found RouteSearch::from(Position start, double time, ProgressMeter& progress,
                                     std::size_t most_cells) {
  for (const std::size_t cell : reached_) came_by_[cell] = kUnreached;
  reached_.clear();
  heap_.clear();
  reach(start, time, kStart);
  while (!heap_.empty()) {
    if (reached_.size() > most_cells) return {};
    const Candidate best = dequeue();
    if (best.is_out) return {trace_back(best.cell), best.time};
    if (best.time == times_[model_->terrain().index(best.cell)]) expand(best.cell, best.time);
    progress.advance(0, 1);
  }
  throw std::logic_error("a start before its deadline has no route");
}

void RouteSearch::enqueue(const Candidate& candidate) {
  heap_.push_back(candidate);
  std::push_heap(heap_.begin(), heap_.end(), kGoesAfter);
}

RouteSearch::Candidate RouteSearch::dequeue() {
  std::pop_heap(heap_.begin(), heap_.end(), kGoesAfter);
  const Candidate best = heap_.back();
  heap_.pop_back();
  return best;
}

void RouteSearch::reach(Position cell, double time, std::uint8_t came_by) {
  const std::size_t index = model_->terrain().index(cell);
  if (came_by_[index] == kUnreached) {
    reached_.push_back(index);
  } else if (times_[index] <= time) {
    return;
  }
  times_[index] = time;
  came_by_[index] = came_by;
  enqueue({time - walks_[index], time, cell, false});
}

void RouteSearch::expand(Position cell, double time) {
  const Terrain& terrain = model_->terrain();
  const double leaving =
      model_->is_haven(deadlines_[terrain.index(cell)]) ? 0 : model_->leaving_time(cell);
  if (leaving == 0 || (leaving < kNever && time < model_->closing_time(cell)))
    enqueue({time + leaving, time + leaving, cell, true});
  if (leaving == 0) return;
  terrain.for_each_move(cell, [&](int move, Position next) {
    if (!(time < terrain.step_deadline(deadlines_, cell, move))) return;
    const double deadline = deadlines_[terrain.index(next)];
    double then = time + terrain.step_time(cell, move);
    // Past 2^53 quanta, a sum may round up onto the deadline that the backward pass let it meet.
    if (then >= deadline) then = std::nextafter(deadline, -kNever);
    reach(next, then, static_cast<std::uint8_t>(terrain.move_back(cell, move) + 1));
  });
}

Route RouteSearch::trace_back(Position cell) const {
  Route route{cell};
  for (int came_by = 0; (came_by = came_by_[model_->terrain().index(route.back())]) != kStart;)
    route.push_back(model_->terrain().target(route.back(), came_by - 1));
  std::ranges::reverse(route);
  return route;
}

void add_routes(const TimedModel& model, const TimeField& deadlines,
                std::span<const double> set_offs, std::span<Escape> people, const Limits& limits,
                ProgressMeter& progress) {
  // Sharing takes a few passes over the map, which is worth this many cells of a search.
  const std::size_t worth_sharing = deadlines.size() / 16 + (std::size_t{1} << 14);
  TimeField walks = deadlines;
  model.replace_with_walks(walks.span(), std::nextafter(std::ranges::min(set_offs), kNever),
                           progress);
  RouteSearch search(model, deadlines, walks);
  auto left =
      static_cast<std::size_t>(std::ranges::count(people, Status::escapes, &Escape::status));
  std::size_t searches = 0;
  std::size_t strayed = 0;  // cells that were reached, and are not beside a route
  bool has_shared = false;
  progress.begin_stage(people.size());
  for (std::size_t i = 0; i < people.size();) {
    const Escape& escape = people[i];
    if (escape.status != Status::escapes || !escape.route.empty()) {
      ++i;
      progress.advance(1);
      continue;
    }
    const bool may_share = !has_shared && left > 2;
    const RouteSearch::Found found =
        search.from(escape.start, set_offs[i], progress, may_share ? worth_sharing : SIZE_MAX);
    const bool gave_up = found.route.empty();
    for (std::size_t same = i;
         !gave_up && same < people.size() && people[same].start == escape.start &&
         set_offs[same] == set_offs[i] && people[same].status == Status::escapes;
         ++same, --left) {
      people[same].route = found.route;
      people[same].time = model.time_of(found.time);
    }
    ++searches;
    strayed += search.cells_reached() -
               std::min(search.cells_reached(), found.route.size() * model.terrain().moves);
    const std::size_t expected = strayed / searches * left;
    if (may_share && (gave_up || (strayed > worth_sharing && expected > 8 * worth_sharing))) {
      // It is given up in turn once it has cost what it might save.
      share_routes(model, deadlines, walks, set_offs.subspan(i), people.subspan(i),
                   4 * worth_sharing * left, limits);
      has_shared = true;
    }
  }
}

// Follows the steps that give each cell its deadline until an arrival gives it instead.
Position deadline_cell(const TimedModel& model, const TimeField& deadlines, Position start,
                       KnownDeadlineCells* known) {
  const Terrain& terrain = model.terrain();
  std::vector<Position> passed;
  const auto noted = [&](Position answer) {
    for (const Position cell : passed) known->emplace(cell, answer);
    return answer;
  };
  std::vector<Position> pending{start};
  std::set<Position> level;  // past 2^53 quanta a step may round to nothing, and lead in a circle
  while (!pending.empty()) {
    const Position cell = pending.back();
    pending.pop_back();
    const double deadline = deadlines[terrain.index(cell)];
    if (deadline == model.closing_time(cell)) return noted(model.closing_cell(cell));
    if (deadline == terrain.arrival_time(cell)) return noted(cell);
    std::optional<Position> side;
    bool has_risen = false;
    terrain.for_each_move(cell, [&](int move, Position next) {
      if (side || has_risen || terrain.step_deadline(deadlines.data(), cell, move) != deadline)
        return;
      const double next_deadline = deadlines[terrain.index(next)];
      if (const double limit = terrain.side_limit(deadlines.data(), cell, move);
          limit < next_deadline) {
        const auto [first, second] = field::side_cells(cell, move);
        side = terrain.arrival_time(first) == limit ? first : second;
      } else if (next_deadline > deadline) {
        pending = {next};
        has_risen = true;
      } else if (level.insert(next).second) {
        pending.push_back(next);
      }
    });
    if (side) return noted(*side);
    if (!has_risen || known == nullptr || !is_worth_noting(pending.back())) continue;
    if (const auto entry = known->find(pending.back()); entry != known->end())
      return noted(entry->second);
    passed.push_back(pending.back());
  }
  throw std::logic_error("a finite deadline has no cause");
}

}  // namespace wayout::fire
