#include "verify/widths.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"

namespace wayout::verify {

Widths::Widths(const Timetable& drawn, const Scenario& scenario)
    : drawn_(&drawn), board_(&drawn.board()), scenario_(&scenario) {
  board_->for_each_cell([&](Position wall) {
    for (const int down : {-1, 1})
      for (const int across : {-1, 1})
        if (!is_open(wall) && is_open({wall.row + down, wall.col}) &&
            is_open({wall.row, wall.col + across}) && is_open({wall.row + down, wall.col + across}))
          look_from(wall, down, across);
  });
}

bool Widths::has_floor(Position corner, Position opposite) const {
  const auto [top, bottom] = std::minmax(corner.row, opposite.row);
  const auto [left, right] = std::minmax(corner.col, opposite.col);
  for (Position cell{top, left}; cell.row <= bottom; ++cell.row)
    for (cell.col = left; cell.col <= right; ++cell.col)
      if (is_open(cell) && board_->map().at(cell) != Cell::exit) return true;
  return false;
}

void Widths::look_from(Position wall, int down, int across) {
  constexpr double kFarthest = 6;  // metres
  // In cells from the corner, so that the wall is -1,-1.
  const auto cell = [&](int row, int col) {
    return Position{wall.row + (row + 1) * down, wall.col + (col + 1) * across};
  };
  const auto metres = [&](int rows, int cols) { return drawn_->metres({}, {rows, cols}); };
  // To cross a slanting line is to cross both ways round its box. It may count a little wider.
  const auto add_section = [&](int rows, int cols, bool is_square) {
    // A wall with no floor near it stands behind an exit, and narrows nothing.
    if (!has_floor(cell(-2, -2), cell(1, 1)) ||
        !has_floor(cell(rows - 2, cols - 2), cell(rows + 1, cols + 1)))
      return;
    const auto cut = [&](std::size_t way, Position one, Position other) {
      between_[std::minmax(one, other)].push_back(2 * sections_.size() + way);
    };
    for (const std::size_t way : {0, 1}) {
      const Position turn = way == 0 ? Position{0, cols} : Position{rows, 0};
      for (int col = 0; col < cols; ++col) cut(way, cell(turn.row - 1, col), cell(turn.row, col));
      for (int row = 0; row < rows; ++row) cut(way, cell(row, turn.col - 1), cell(row, turn.col));
    }
    sections_.push_back({cell(0, 0), metres(rows, cols) + (is_square ? 0 : metres(1, 1) / 2)});
  };
  int cols = 0;
  while (metres(0, cols) < kFarthest && is_open(cell(-1, cols)) && is_open(cell(0, cols))) ++cols;
  if (metres(0, cols) < kFarthest) add_section(0, cols, !is_open(cell(-1, cols)));
  int rows = 0;
  while (metres(rows, 0) < kFarthest && is_open(cell(rows, -1)) && is_open(cell(rows, 0))) ++rows;
  if (metres(rows, 0) < kFarthest) add_section(rows, 0, !is_open(cell(rows, -1)));

  std::pair<double, Position> nearest{std::min(metres(0, cols), metres(rows, 0)), {}};
  for (int row = 1; row < rows; ++row)
    for (int col = 1; col < cols && metres(row, col) < nearest.first; ++col)
      if (!is_open(cell(row, col))) nearest = {metres(row, col), {row, col}};
  if (nearest.second != Position{}) add_section(nearest.second.row, nearest.second.col, false);
}

// A gap needs no queue of its own if a narrower opening is this close behind it.
std::size_t Widths::just_behind(const Route& route, std::size_t step, double width) const {
  if (width > 3) return route.size() - 1;  // It may be a mere line across a hall.
  for (double left = 1.2 + 2 * width; left >= 0 && step + 1 < route.size(); ++step)
    left -= board_->is_climb(route[step], route[step + 1])
                ? 10
                : drawn_->metres(route[step - 1], route[step]);
  return step;
}

void Widths::add(const Route& route, std::span<const double> first, std::span<const double> last,
                 std::int64_t count) {
  std::map<std::size_t, Use> crossed;  // an odd number of times
  for (std::size_t i = 1; i < route.size(); ++i) {
    std::vector<Position> cells{route[i - 1], route[i]};
    if (board_->has_sides(route[i - 1], route[i])) {
      auto [one, other] = side_cells(route[i - 1], route[i]);
      if (board_->has_sides(route[i - 1], one)) std::swap(one, other);
      cells.insert(cells.begin() + 1, one);
      if (!board_->has_sides(one, other)) cells.insert(cells.begin() + 2, other);
    }
    for (std::size_t j = 1; j < cells.size(); ++j)
      if (const auto found = between_.find(std::minmax(cells[j - 1], cells[j]));
          found != between_.end())
        for (const std::size_t way : found->second)
          if (crossed.erase(way) == 0)
            crossed[way] = {first[i - 1], last[just_behind(route, i, sections_[way / 2].width)],
                            static_cast<double>(count)};
  }
  // Somebody may step out of a notch in the wall, however narrow.
  const auto is_notch = [&](std::size_t section) {
    return sections_[section].width <= 2.001 * scenario_->edge &&
           drawn_->metres(route.front(), sections_[section].cell) <= 1.5;
  };
  for (const auto& [way, use] : crossed)
    if (const auto other = crossed.find(way + 1);
        way % 2 == 0 && other != crossed.end() && !is_notch(way / 2))
      sections_[way / 2].uses.push_back({std::min(use.first, other->second.first),
                                         std::max(use.last, other->second.last), use.count});
}

// Those who come abreast may pass abreast. On fine cells, one gap stands for those just beside it.
Fault Widths::check() {
  for (auto& [cell, width, uses] : sections_) {
    const double capacity = *scenario_->flow * std::max(width - 2 * scenario_->edge, 0.0);
    const double early =
        capacity > 0 ? 3 + capacity + (drawn_->metres({}, {1, 1}) < 0.22 ? kJamDensity * width : 0)
                     : 0;
    std::ranges::sort(uses, {}, &Use::first);
    double waiting = 0;
    double last = -kNever;
    for (std::size_t i = 0; i < uses.size(); ++i) {
      if (i > 0) waiting -= (uses[i].first - uses[i - 1].first) * capacity;
      waiting = std::max(waiting, 0.0) + uses[i].count;
      last = std::max(last, uses[i].last);
      if (waiting > early + (last - uses[i].first) * capacity)
        return fmt::format("the gap at {} is {:.3g} m wide, and cannot pass its people by {}",
                           to_text(board_->map(), cell), width, last);
    }
  }
  return {};
}

double Widths::widest(const Opening& opening) const {
  const Map& map = board_->map();
  if (opening.flight) {
    const Flight& flight = map.stairs.flights.at(*opening.flight);
    const auto open = std::ranges::count_if(flight.lanes, [&](const Flight::Lane& lane) {
      return is_open(lane.foot) && is_open(lane.head);
    });
    return flight.width * static_cast<double>(open) / static_cast<double>(flight.lanes.size());
  }
  const auto belongs = [&](Position cell) {
    if (!is_open(cell)) return false;
    if (opening.kind == Opening::Kind::exit) return map.at(cell) == Cell::exit;
    if (opening.kind == Opening::Kind::border) return board_->is_way_out(cell);
    const auto ends = board_->neighbours(cell);
    return board_->allows_step(cell, ends[0]) || board_->allows_step(cell, ends[1]);
  };
  std::set<Position> patch{opening.cell};
  Position first = opening.cell;
  Position last = first;
  for (std::vector pending{first}; !pending.empty();) {
    const auto cells = around(pending.back());
    pending.pop_back();
    for (const Position cell : std::span(cells).first(8)) {
      if (!belongs(cell) || !patch.insert(cell).second) continue;
      pending.push_back(cell);
      first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
      last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
    }
  }
  const Position size{last.row - first.row + 1, last.col - first.col + 1};
  const double longest =
      std::max(drawn_->metres({}, {size.row, 0}), drawn_->metres({}, {0, size.col}));
  if (std::ssize(patch) == std::int64_t{size.row} * size.col &&
      opening.kind != Opening::Kind::border)
    return longest;
  if (opening.kind != Opening::Kind::border) return drawn_->metres({}, size);
  return static_cast<double>(patch.size()) *
         std::max(drawn_->metres({}, {1, 0}), drawn_->metres({}, {0, 1}));
}

}  // namespace wayout::verify
