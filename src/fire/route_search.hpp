#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "site/timed_model.hpp"
#include "wayout/fire.hpp"

namespace wayout::fire {

/// Finds earliest routes that are safe all along, by A* over two fields that all people share.
/// The deadlines bar every step that could not end in an escape, and the walking times lead the
/// way, so a route that needs no detour costs little more than its own cells.
class RouteSearch {
 public:
  struct Found {
    Route route;
    double time = 0;  ///< When they are out, on the model's clock.
  };

  /// `walks` is from `TimedModel::replace_with_walks`. All three must outlive the search.
  RouteSearch(const TimedModel& model, const TimeField& deadlines, const TimeField& walks);

  /// The deadline of `start` must be after `time`. The route is empty if the
  /// search reaches over `most_cells` first.
  [[nodiscard]] Found from(Position start, double time, ProgressMeter& progress,
                           std::size_t most_cells = SIZE_MAX);
  /// How many cells the last search reached.
  [[nodiscard]] std::size_t cells_reached() const { return reached_.size(); }

 private:
  struct Candidate {
    double estimate;  // no route this way is out sooner
    double time;
    Position cell;
    bool is_out;
  };

  void enqueue(const Candidate& candidate);
  [[nodiscard]] Candidate dequeue();
  void reach(Position cell, double time, std::uint8_t came_by);
  void expand(Position cell, double time);
  [[nodiscard]] Route trace_back(Position cell) const;

  const TimedModel* model_;
  const double* deadlines_;
  const double* walks_;
  std::vector<Candidate> heap_;
  ZeroedArray<double> times_;
  ZeroedArray<std::uint8_t> came_by_;  // 0 if unreached, or else 1 more than the move back
  std::vector<std::size_t> reached_;
};

/// Gives a route and a time to each of `people`, in reading order, who escapes. Each has a
/// `RouteSearch` until those prove to stray far from their routes; then the rest share one search.
/// `set_offs` says when each is on their start. Two stages of `progress`.
void add_routes(const TimedModel& model, const TimeField& deadlines,
                std::span<const double> set_offs, std::span<Escape> people, const Limits& limits,
                ProgressMeter& progress);

/// What `deadline_cell` gave for some cells on the way. People's ways soon merge.
using KnownDeadlineCells = std::map<Position, Position>;

/// The cell whose arrival sets the deadline of `start`, which must be finite.
/// Linear in the length of the way there, as far as it is not `known`.
[[nodiscard]] Position deadline_cell(const TimedModel& model, const TimeField& deadlines,
                                     Position start, KnownDeadlineCells* known = nullptr);

}  // namespace wayout::fire
