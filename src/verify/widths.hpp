#pragma once

#include <map>
#include <vector>

#include "verify/timetable.hpp"
#include "wayout/fire.hpp"

namespace wayout::verify {

/// Measures the gaps between walls, whatever a plan lists, and counts the people through each.
/// From every outer corner it looks along both axes, and for the nearest wall between those.
class Widths {
 public:
  /// `drawn` has the walls as they really stand. Both must outlive this.
  Widths(const Timetable& drawn, const Scenario& scenario);

  /// `first` has when each cell could be entered with no queue, and `last` when the last of `count`
  /// people does enter it.
  void add(const Route& route, std::span<const double> first, std::span<const double> last,
           std::int64_t count);
  /// Whether a gap passes more people than it can.
  [[nodiscard]] Fault check();
  /// No exit, stair or stretch of border that holds the cell of `opening` is wider.
  [[nodiscard]] double widest(const Opening& opening) const;

 private:
  struct Use {
    double first;
    double last;
    double count;
  };
  struct Section {
    Position cell;
    double width;
    std::vector<Use> uses{};
  };

  [[nodiscard]] bool is_open(Position cell) const { return board_->at(cell) != Cell::wall; }
  [[nodiscard]] bool has_floor(Position corner, Position opposite) const;
  [[nodiscard]] std::size_t just_behind(const Route& route, std::size_t step, double width) const;
  void look_from(Position wall, int down, int across);

  const Timetable* drawn_;
  const Board* board_;
  const Scenario* scenario_;
  std::vector<Section> sections_;
  // By two cells in order: twice each section that runs between them, plus its way round.
  std::map<std::pair<Position, Position>, std::vector<std::size_t>> between_;
};

}  // namespace wayout::verify
