// A cell belongs to the way out of its quickest walk, if that walk is safe. If it is not, the cell
// belongs to the way out that it can leave for the latest, which is safe if any is.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>

#include "study/fields.hpp"

namespace wayout::study {
namespace {

// For each cell, a place among the basins from 1, or 0.
using Labels = ZeroedArray<std::uint32_t>;

// Gives each cell's label to the unlabelled cells with a step into it that `follows(from, move)`,
// breadth first.
template <typename Follows>
void spread_labels(const Terrain& terrain, Labels& labels, std::deque<Position> cells,
                   ProgressMeter& progress, Follows follows) {
  for (; !cells.empty(); cells.pop_front()) {
    const Position cell = cells.front();
    terrain.for_each_move(cell, [&](int move, Position from) {
      if (labels[terrain.index(from)] != 0 || !follows(from, terrain.move_back(cell, move))) return;
      labels[terrain.index(from)] = labels[terrain.index(cell)];
      cells.push_back(from);
    });
    progress.advance(1);
  }
}

class BasinFinder {
 public:
  BasinFinder(const TimedModel& model, const TimeField& deadlines, ProgressMeter& progress)
      : model_(model),
        terrain_(model.terrain()),
        deadlines_(deadlines),
        progress_(progress),
        patches_(deadlines.size(), Use::sparse) {
    for (Position cell; cell.row < terrain_.rows; ++cell.row)
      for (cell.col = 0; cell.col < terrain_.cols; ++cell.col)
        if (is_way_out(cell)) add_way_out(cell);
  }

  [[nodiscard]] const std::vector<Basin>& basins() const { return basins_; }

  [[nodiscard]] Labels by_quickest_safe_walk() const {
    TimeField walks = deadlines_;
    model_.replace_with_walks(walks.span(), std::nextafter(model_.set_off(), kNever), progress_);
    progress_.begin_stage(walks.size());
    const Terrain calm = terrain_.without_hazard();
    TimeField latest = deadlines_;  // of a labelled cell: the deadline of its own walk
    return from_ways_out(
        [&](Position cell) { return walks[terrain_.index(cell)] == -model_.leaving_time(cell); },
        [&](Position from, int move) {
          const std::size_t cell = terrain_.index(from);
          if (!std::isfinite(walks[cell]) ||
              calm.step_deadline(walks.data(), from, move) != walks[cell])
            return false;
          latest[cell] = deadline_by(latest, from, move);
          return latest[cell] > model_.set_off();
        });
  }

  [[nodiscard]] Labels by_latest_start() const {
    return from_ways_out([](Position /*cell*/) { return true; },
                         [&](Position from, int move) {
                           const double deadline = deadlines_[terrain_.index(from)];
                           return deadline > model_.set_off() &&
                                  deadline_by(deadlines_, from, move) == deadline;
                         });
  }

 private:
  [[nodiscard]] bool is_way_out(Position cell) const {
    return !std::isnan(deadlines_[terrain_.index(cell)]) && model_.leaving_time(cell) < kNever;
  }

  void add_way_out(Position cell) {
    ways_out_.push_back(cell);
    if (patches_[terrain_.index(cell)] != 0) return;
    basins_.push_back({cell});
    patches_[terrain_.index(cell)] = static_cast<std::uint32_t>(basins_.size());
    spread_labels(terrain_, patches_, {cell}, progress_, [&](Position from, int move) {
      return move < 4 && is_way_out(from) && model_.is_exit(from) == model_.is_exit(cell);
    });
  }

  [[nodiscard]] double deadline_by(const TimeField& field, Position from, int move) const {
    return std::min(terrain_.arrival_time(from), terrain_.step_deadline(field.data(), from, move));
  }

  // Starts from the ways out that are still open and that `ends(cell)` a route.
  template <typename Ends, typename Follows>
  [[nodiscard]] Labels from_ways_out(Ends ends, Follows follows) const {
    Labels labels(patches_.size());
    std::deque<Position> cells;
    for (const Position cell : ways_out_) {
      if (deadlines_[terrain_.index(cell)] <= model_.set_off() || !ends(cell)) continue;
      labels[terrain_.index(cell)] = patches_[terrain_.index(cell)];
      cells.push_back(cell);
    }
    spread_labels(terrain_, labels, std::move(cells), progress_, follows);
    return labels;
  }

  const TimedModel& model_;
  const Terrain& terrain_;
  const TimeField& deadlines_;
  ProgressMeter& progress_;
  Labels patches_;  // of the ways out
  std::vector<Position> ways_out_;
  std::vector<Basin> basins_;
};

}  // namespace

std::vector<Basin> replace_with_basins(const TimedModel& model, TimeField& field,
                                       ProgressMeter& progress) {
  const BasinFinder finder(model, field, progress);
  const Labels quickest = finder.by_quickest_safe_walk();
  Labels latest;
  for (std::size_t cell = 0; cell < field.size() && latest.empty(); ++cell)
    if (quickest[cell] == 0 && field[cell] > model.set_off()) latest = finder.by_latest_start();

  std::vector<Basin> basins = finder.basins();
  for (std::size_t cell = 0; cell < field.size(); ++cell) {
    if (std::isnan(field[cell])) continue;
    const std::uint32_t label =
        quickest[cell] != 0 || latest.empty() ? quickest[cell] : latest[cell];
    field[cell] = label != 0 ? label : kNever;
    if (label != 0) ++basins[label - 1].cells;
  }
  return basins;
}

}  // namespace wayout::study
