// Where two walls come closest, the line between them starts at an outer corner. It is level or
// upright, or it ends at a corner that faces the first across an empty rectangle.

#include "site/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "grid/wall_index.hpp"

namespace wayout {
namespace {

class GapFinder {
 public:
  GapFinder(const BitGrid& open, CellSize cell, double edge, double widest)
      : open_(open),
        cell_(cell),
        edge_(edge),
        most_rows_(cells_in(widest / cell.height)),
        most_cols_(cells_in(widest / cell.width)) {}

  /// The corner of `wall` that points along `way`, whose row and column are each 1 or -1.
  void add_corner(Position wall, Position way) {
    wall_ = wall;
    way_ = way;
    if (!is_open({0, 0}) || !is_open({-1, 0}) || !is_open({0, -1})) return;
    look_around();
    for (std::size_t i = 0; i < sights_.size(); ++i) {
      const Sight& sight = sights_[i];
      const bool is_slanted = sight.point.row != 0 && sight.point.col != 0;
      if (is_slanted && way.row < 0) continue;  // Its other end finds it.
      if (i > 0 && is_covered(sight, sights_[i - 1])) continue;
      if (i + 1 < sights_.size() && is_covered(sight, sights_[i + 1])) continue;
      add_gap(sight, is_slanted);
    }
  }

  std::vector<Gap> gaps() && {
    const auto ends = [](const Gap& gap) {
      return std::pair(std::min(gap.from, gap.to), std::max(gap.from, gap.to));
    };
    std::ranges::sort(gaps_, {},
                      [&](const Gap& gap) { return std::tuple(ends(gap), gap.width, gap.from); });
    for (std::size_t i = 1; i < gaps_.size(); ++i)
      if (ends(gaps_[i - 1]) == ends(gaps_[i])) gaps_[i - 1].joins_corners = true;
    gaps_.erase(std::ranges::unique(gaps_, {}, ends).begin(), gaps_.end());
    return std::move(gaps_);
  }

 private:
  // Offsets count from the corner along `way_`, so its own wall is the cell -1,-1.
  struct Sight {
    Position point;
    Position wall;
  };

  static std::int32_t cells_in(double length) {
    return static_cast<std::int32_t>(std::min(length + 1, static_cast<double>(Map::kMaxSide)));
  }

  [[nodiscard]] Position cell_at(Position offset) const {
    return {wall_.row + (offset.row + 1) * way_.row, wall_.col + (offset.col + 1) * way_.col};
  }
  [[nodiscard]] bool is_on_map(Position cell) const {
    return cell.row >= 0 && cell.row < open_.tiling().rows() && cell.col >= 0 &&
           cell.col < open_.tiling().cols();
  }
  [[nodiscard]] bool is_open(Position offset) const { return open_.has(cell_at(offset)); }
  [[nodiscard]] double length(Position from, Position to) const {
    return std::hypot((to.row - from.row) * cell_.height, (to.col - from.col) * cell_.width);
  }

  // How many cells in a line are open, up to `most`.
  [[nodiscard]] std::int32_t run(Position offset, bool is_level, std::int32_t most) const {
    const Position from = cell_at(offset);
    if (!is_on_map(from)) return 0;
    const std::int32_t way = is_level ? way_.col : way_.row;
    const std::int32_t at = is_level ? from.col : from.row;
    const std::int32_t side = is_level ? open_.tiling().cols() : open_.tiling().rows();
    most = std::min(most, way > 0 ? side - at : at + 1);
    return steps_to_wall(open_, from, is_level ? Position{0, way} : Position{way, 0}, most)
        .value_or(most);
  }

  // From the level line round to the upright one.
  void look_around() {
    sights_.clear();
    std::int32_t cols = run({0, 0}, true, most_cols_);
    if (const std::int32_t own = run({-1, 0}, true, cols); own < most_cols_)
      sights_.push_back({{0, own}, {is_open({-1, own}) ? 0 : -1, own}});
    const std::int32_t rows = run({0, 0}, false, most_rows_);
    for (std::int32_t row = 1; row < rows && cols > 1; ++row)
      if (const std::int32_t open = run({row, 0}, true, cols); open < cols)
        sights_.push_back({{row, open}, {row, cols = open}});
    if (const std::int32_t own = run({0, -1}, false, rows); own < most_rows_)
      sights_.push_back({{own, 0}, {own, is_open({own, -1}) ? 0 : -1}});
  }

  [[nodiscard]] bool is_covered(const Sight& sight, const Sight& other) const {
    const double own = length({}, sight.point);
    const double nearer = length({}, other.point);
    const bool touch = std::abs(sight.wall.row - other.wall.row) <= 1 &&
                       std::abs(sight.wall.col - other.wall.col) <= 1;
    const bool is_aslant = sight.point.row != 0 && sight.point.col != 0 && own > kWidestDoorway;
    return nearer < own &&
           (touch || (is_aslant && nearer + length(other.point, sight.point) <= own + 2 * edge_));
  }

  // Whether the wall goes on at a slant, so that its corner only comes of drawing it in cells.
  [[nodiscard]] bool is_step(Position wall) const {
    const auto is_wall = [&](Position at) { return is_on_map(cell_at(at)) && !is_open(at); };
    return is_wall({wall.row - 1, wall.col + 1}) || is_wall({wall.row + 1, wall.col - 1});
  }

  // Between two slanting walls, it is the distance between the cells' centres, less one cell.
  [[nodiscard]] double width_of(const Sight& sight, bool is_slanted) const {
    constexpr Position kOwn{-1, -1};
    const double clear = length({}, sight.point);
    if (sight.wall.row == kOwn.row || sight.wall.col == kOwn.col) return clear;
    const double smooth =
        length(kOwn, sight.wall) * (1 - 1 / std::hypot(sight.wall.row + 1, sight.wall.col + 1));
    const int steps = (is_step(kOwn) ? 1 : 0) + (is_step(is_slanted ? sight.wall : kOwn) ? 1 : 0);
    return clear + std::max(smooth - clear, 0.0) * steps / 2;
  }

  void add_gap(const Sight& sight, bool is_slanted) {
    const Position corner{wall_.row + (way_.row > 0 ? 1 : 0), wall_.col + (way_.col > 0 ? 1 : 0)};
    Gap gap{corner,
            {corner.row + sight.point.row * way_.row, corner.col + sight.point.col * way_.col},
            width_of(sight, is_slanted),
            is_slanted};
    if ((sight.point.row == 0) != (way_.row == way_.col)) std::swap(gap.from, gap.to);
    gaps_.push_back(gap);
  }

  const BitGrid& open_;
  CellSize cell_;
  double edge_;
  std::int32_t most_rows_;
  std::int32_t most_cols_;
  Position wall_;
  Position way_;
  std::vector<Sight> sights_;
  std::vector<Gap> gaps_;
};

}  // namespace

std::vector<Gap> find_gaps(const BitGrid& open, CellSize cell, double edge, double widest) {
  GapFinder finder(open, cell, edge, widest);
  const WallIndex walls(open);
  const Tiling& tiling = open.tiling();
  const Position size = walls.size_of(0);
  for (Position tile; tile.row < size.row; ++tile.row)
    for (tile.col = 0; tile.col < size.col; ++tile.col)
      for (const auto& [corner, way] : {std::pair{Corner::up_left, Position{-1, -1}},
                                        {Corner::up_right, {-1, 1}},
                                        {Corner::down_left, {1, -1}},
                                        {Corner::down_right, {1, 1}}})
        for (Tile left = walls.has_corner(0, tile, corner) ? walls.corners(tile, corner) : 0;
             left != 0; left &= left - 1)
          finder.add_corner(tiling.position(tiling.tile_at(tile.row, tile.col), left), way);
  return std::move(finder).gaps();
}

bool is_wider_beside(const Gap& gap, bool on_right, const BitGrid& open, CellSize cell) {
  const double down = (gap.to.row - gap.from.row) * cell.height;
  const double across = (gap.to.col - gap.from.col) * cell.width;
  const double length = std::sqrt(down * down + across * across);
  const double step = std::min(cell.width, cell.height) / 2;
  // In metres from the gap's first end.
  const auto is_open = [&](double along, double aside) {
    const double left = on_right ? -aside : aside;
    const double row = gap.from.row + (along * down - left * across) / length / cell.height;
    const double col = gap.from.col + (along * across + left * down) / length / cell.width;
    return open.has(
        {static_cast<std::int32_t>(std::floor(row)), static_cast<std::int32_t>(std::floor(col))});
  };
  const auto steps_in = [&](double metres) { return static_cast<int>(metres / step); };
  const int enough = steps_in(1.05 * length + 3 * std::max(cell.width, cell.height));
  for (const double along : {0.25 * length, 0.5 * length, 0.75 * length})
    for (int aside = 1, next = 2; aside < steps_in(4 * length) && is_open(along, aside * step);
         ++aside) {
      if (aside < next) continue;
      next += 1 + next / 3;
      int run = 0;
      for (const double way : {-step, step})
        for (int i = 1; run < enough && is_open(along + i * way, aside * step); ++i) ++run;
      if (run == enough) return true;
    }
  return false;
}

void drop_near_twins(std::vector<Gap>& gaps, CellSize cell, double edge,
                     std::span<const Person> people) {
  constexpr double kNear = 0.4;  // metres, for up to `kWide`
  constexpr double kWide = 6;
  constexpr double kLargestCell = 0.15;  // Larger ones make few twins.
  const auto block_of = [&](Position at, double metres) {
    return Position{static_cast<std::int32_t>(at.row * cell.height / metres),
                    static_cast<std::int32_t>(at.col * cell.width / metres)};
  };
  std::map<Position, std::int64_t> crowded;
  for (const Person& person : people) crowded[block_of(person.start, 1)] += person.count;
  std::erase_if(crowded, [](const auto& block) { return block.second <= 6; });
  const auto is_crowded = [&](const Gap& gap) {
    bool found = false;
    gap.for_each_side([&](Position left, Position right) {
      found = found || crowded.contains(block_of(left, 1)) || crowded.contains(block_of(right, 1));
    });
    return found;
  };

  std::ranges::stable_sort(gaps, {}, &Gap::width);
  std::set<std::tuple<int, Position, Position>> seen;
  std::erase_if(gaps, [&](const Gap& gap) {
    const bool is_wide = gap.width > kWide;
    if (gap.width <= 2.001 * edge || (!is_wide && std::max(cell.width, cell.height) > kLargestCell))
      return false;
    const int scale = is_wide ? std::ilogb(gap.width) : 0;
    const double near = is_wide ? std::ldexp(0.25, scale) : kNear;
    const Position one = block_of(gap.from, near);
    const Position other = block_of(gap.to, near);
    return !seen.emplace(scale, std::min(one, other), std::max(one, other)).second &&
           (is_wide || crowded.empty() || !is_crowded(gap));
  });
}

}  // namespace wayout
