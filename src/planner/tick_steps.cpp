#include "planner/tick_steps.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "field/moves.hpp"
#include "fire/tick_arrivals.hpp"
#include "fire/tick_escape.hpp"
#include "site/scenario_check.hpp"

namespace wayout::planner {
namespace {

// A cell's mark is one of these, or 2 more than the move to take from it.
constexpr std::uint8_t kUnreached = 0;
constexpr std::uint8_t kBlocked = 1;
constexpr std::uint8_t kFirstMove = 2;
constexpr std::uint8_t kSource = 6;

// No walk and no spread takes this long, so what is later than twice this is never.
constexpr std::int32_t kLongest = 1 << 28;

}  // namespace

// Stepping off takes a tick that an exit does not, so a map with both is left to the fields.
bool TickSteps::applies(const Map& map, const Scenario& scenario) {
  return is_plain(scenario) && fire::ticks_apply(map) && map.floors() == 1 &&
         map.moved_exits.empty() && !map.rules.safe_border &&
         !(map.border_is_way_out() && Layers::of(map).exits.any()) &&
         (map.rows() + 2) * (map.cols() + std::int64_t{kTileSide}) < kLongest;
}

void TickSteps::reset(const Map& map) {
  const Layers& layers = Layers::of(map);
  const Tiling& tiling = layers.tiling();
  pitch_ = map.cols() + 1;
  walls_.assign(index({map.rows() + 1, 0}) + kTileSide, kBlocked);
  // A row's last tile may reach into the next row, which is written after it.
  for (Position cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); cell.col += kTileSide) {
      const Tile line = ~layers.open[tiling.tile_of(cell)] >> kTileSide * (cell.row & 7) & kTopRow;
      const Tile bytes = transposed(line);
      std::memcpy(&walls_[index(cell)], &bytes, sizeof bytes);
    }

  const bits::Goals goals = bits::Goals::ways_out(map);
  const fire::GoalArrivals arrivals(layers, goals, {.threads = 1});
  ways_out_.clear();
  for (const Patch patch : goals.patches(layers.open))
    patch.for_each(tiling, [&](Position cell) {
      ways_out_.push_back(
          {static_cast<std::int32_t>(arrivals.at(cell).value_or(4 * kLongest)), index(cell)});
    });
  std::ranges::stable_sort(ways_out_, std::greater{}, &WayOut::closing);
  open_.reset();
  has_latest_ = false;
}

// Of equally near ways out, a first-in, first-out search gives a cell the one that came first.
void TickSteps::step(std::span<Position> cells, double time) {
  const double now = std::min(time, 2.0 * kLongest);
  const std::size_t open =
      std::ranges::count_if(ways_out_, [now](WayOut way) { return now < way.closing; });
  if (std::exchange(open_, open) != open)
    nearest_.start(walls_, pitch_, std::span(ways_out_).first(open), false);
  for (Position& cell : cells) {
    const std::uint32_t at = index(cell);
    if (walls_[at] == kBlocked) continue;
    const Flood* flood = &nearest_;
    if (!nearest_.reach(at) || now >= nearest_.deadline(at)) {
      if (!std::exchange(has_latest_, true)) latest_.start(walls_, pitch_, ways_out_, true);
      if (!latest_.reach(at)) continue;
      flood = &latest_;
    }
    cell = {cell.row + flood->step(at).row, cell.col + flood->step(at).col};
  }
}

void TickSteps::Flood::start(std::span<const std::uint8_t> walls, std::uint32_t pitch,
                             std::span<const WayOut> sources, bool are_staggered) {
  pitch_ = pitch;
  sources_ = sources;
  marks_.assign(walls.begin(), walls.end());
  deadlines_.resize(walls.size());
  queue_.resize(walls.size());
  head_ = tail_ = 0;
  // No route passes a way out to a later one, as the fire would come that way too.
  for (const WayOut& source : sources) {
    marks_[source.cell] = kSource;
    deadlines_[source.cell] = source.closing;
  }
  if (!are_staggered) add_sources(INT64_MIN);
}

void TickSteps::Flood::add_sources(std::int64_t earliest) {
  for (; !sources_.empty() && sources_.front().closing >= earliest; sources_ = sources_.subspan(1))
    queue_[tail_++] = sources_.front().cell;
}

bool TickSteps::Flood::reach(std::uint32_t cell) {
  const std::array<std::uint32_t, 4> offsets{pitch_, -pitch_, 1, -1U};  // against `kMoves`
  std::uint8_t* const marks = marks_.data();
  std::int32_t* const deadlines = deadlines_.data();
  std::uint32_t* const queue = queue_.data();
  while (marks[cell] == kUnreached) {
    if (head_ == tail_ && sources_.empty()) return false;
    if (head_ == tail_) add_sources(sources_.front().closing);
    const std::size_t end = tail_;
    add_sources(deadlines[queue[head_]] - 1);
    std::size_t tail = tail_;
    for (const std::uint32_t from : std::span(queue + head_, queue + end)) {
      const std::int32_t deadline = deadlines[from] - 1;
#pragma GCC unroll 4
      for (int move = 0; move < 4; ++move) {
        const std::uint32_t next = from + offsets[move];
        if (marks[next] != kUnreached) continue;
        marks[next] = static_cast<std::uint8_t>(kFirstMove + move);
        deadlines[next] = deadline;
        queue[tail++] = next;
      }
    }
    head_ = end;
    tail_ = tail;
  }
  return true;
}

Position TickSteps::Flood::step(std::uint32_t cell) const {
  return marks_[cell] == kSource ? Position{} : field::kMoves[marks_[cell] - kFirstMove];
}

}  // namespace wayout::planner
