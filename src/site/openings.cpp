#include "site/openings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "grid/floors.hpp"
#include "grid/layers.hpp"

namespace wayout {
namespace {

// Takes out of `walls` the first, and all that join it by a side or a corner.
std::vector<Position> take_jamb(std::set<Position>& walls) {
  std::vector<Position> jamb;
  if (!walls.empty()) jamb.push_back(walls.extract(walls.begin()).value());
  for (std::size_t i = 0; i < jamb.size(); ++i)
    for (const int down : {-1, 0, 1})
      for (const int across : {-1, 0, 1})
        if (const Position next{jamb[i].row + down, jamb[i].col + across}; walls.erase(next) != 0)
          jamb.push_back(next);
  return jamb;
}

// The clear distance between the walls that an opening touches, if they are two.
std::optional<double> width_between_jambs(std::set<Position> walls, CellSize cell) {
  const std::vector<Position> one = take_jamb(walls);
  const std::vector<Position> other = take_jamb(walls);
  if (other.empty() || !walls.empty()) return std::nullopt;
  double least = std::numeric_limits<double>::infinity();
  for (const Position from : one)
    for (const Position to : other) {
      const double down = std::max(std::abs(from.row - to.row) - 1, 0) * cell.height;
      const double across = std::max(std::abs(from.col - to.col) - 1, 0) * cell.width;
      least = std::min(least, down * down + across * across);
    }
  return std::sqrt(least);
}

// Its longest open side. A slanting one is a staircase of cell sides, and counts by its chord.
double width_of_front(std::span<const Position> cells, const std::array<int, 4>& open_sides,
                      CellSize cell) {
  const auto [above, below, left, right] = open_sides;
  const auto [first, last] = std::ranges::minmax(cells, {}, &Position::col);
  const std::int64_t rows = cells.back().row - cells.front().row + 1;
  const std::int64_t cols = last.col - first.col + 1;
  const auto across = static_cast<double>(std::min<std::int64_t>(std::max(above, below), cols));
  const auto down = static_cast<double>(std::min<std::int64_t>(std::max(left, right), rows));
  const double side = std::max(across * cell.width, down * cell.height);
  if (side == 0)  // It is reached by a stair alone.
    return std::min(static_cast<double>(cols) * cell.width,
                    static_cast<double>(rows) * cell.height);
  if (std::ssize(cells) == rows * cols) return side;
  return std::max(side, std::hypot((above - below) * cell.width, (left - right) * cell.height));
}

}  // namespace

Openings::Openings(const Map& map, const Patches& exits)
    : map_(&map),
      exits_(&exits),
      doors_(Layers::of(map).doors),
      cells_(Layers::of(map).tiling(), Use::sparse) {
  for (const BitGrid* const layer : {&Layers::of(map).exits, &Layers::of(map).doors})
    layer->for_each_patch([&](Patch patch) { cells_[patch.tile] |= patch.cells; });
  const std::vector<StairLink> links = stair_links(map);
  const auto stairs = [&](const std::vector<Position>& marks, Position StairLink::* end) {
    std::vector<Position> cells;
    for (const StairLink& link : links)
      if (std::ranges::binary_search(marks, link.*end) && !cells_.test(link.*end))
        cells_.set(cells.emplace_back(link.*end));
    return Patches(cells);
  };
  up_ = stairs(map.stairs.up, &StairLink::lower);
  down_ = stairs(map.stairs.down, &StairLink::upper);
}

std::size_t Openings::size() const {
  return std::size_t{exits_->size()} + doors_.size() + up_.size() + down_.size();
}

Openings::Id Openings::at(Position cell) const {
  if (!cells_.test(cell)) return kNone;
  Id before = 0;
  for (const Patches* const patches : kinds()) {
    if (const Id patch = patches->at(cell); patch != kNone) return before + patch;
    before += patches->size();
  }
  return kNone;
}

Opening Openings::measure(Id opening, CellSize cell) const {
  using enum Opening::Kind;
  std::size_t list = 0;
  Id patch = opening;
  while (patch >= kinds().at(list)->size()) patch -= kinds()[list++]->size();
  const Opening::Kind kind = std::array{exit, door, stair, stair}[list];
  const std::vector<Position> cells = kinds()[list]->cells(patch);
  std::set<Position> walls;
  std::array<int, 4> open_sides{};
  for (const Position own : cells)
    for (std::size_t side = 0; side < open_sides.size(); ++side) {
      const Position next = cells_beside(own)[side];
      if (!map_->contains(next) || map_->within_floor(next).row == map_->floor_rows()) continue;
      if (map_->at(next) == Cell::wall) {
        walls.insert(next);
      } else if (at(next) != opening) {
        ++open_sides[side];
      }
    }
  const std::optional<double> between = width_between_jambs(std::move(walls), cell);
  return {.cell = cells.front(),
          .kind = kind,
          .width = between ? *between : width_of_front(cells, open_sides, cell)};
}

}  // namespace wayout
