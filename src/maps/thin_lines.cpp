#include "maps/thin_lines.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace wayout::maps {
namespace {

// The widest line, in pixels. Anything wider is an area.
constexpr std::int32_t kReach = 7;
// An eighth of a black pixel.
constexpr int kLeastInk = 32;
constexpr int kLeastLossyInk = 64;
// A line of middle grey is a mix of pixels of wall and of floor, all paler than this.
constexpr int kSolidInk = 150;

// The median difference between neighbours of floor: about the deviation of a scan's grain.
int grain_of(std::span<const Meaning> cells, std::span<const ThinLines::Shade> shades) {
  constexpr std::size_t kLeastPairs = 16;
  std::array<std::size_t, 256> counts{};
  std::size_t pairs = 0;
  for (std::size_t col = 1; col < cells.size(); ++col) {
    if (cells[col].role != Role::floor || cells[col - 1].role != Role::floor) continue;
    ++counts[std::abs(shades[col].ink - shades[col - 1].ink)];
    ++pairs;
  }
  int grain = 0;
  for (std::size_t below = counts[0]; pairs >= kLeastPairs && 2 * below < pairs;)
    below += counts[++grain];
  return grain;
}

}  // namespace

void ThinLines::add_row(std::span<const Meaning> cells, std::span<const Shade> shades) {
  rows_.push_back({{cells.begin(), cells.end()},
                   {shades.begin(), shades.end()},
                   std::vector<bool>(cells.size()),
                   grain_of(cells, shades)});
  advance(count_++);
}

std::int64_t ThinLines::finish() {
  for (std::int32_t row = count_; row < count_ + 2 * kReach; ++row) advance(row);
  return walls_;
}

void ThinLines::advance(std::int32_t newest) {
  if (const std::int32_t row = newest - kReach; row >= 0 && row < count_) find_lines(row);
  if (const std::int32_t row = newest - 2 * kReach; row >= 0) pass_on(row);
  for (; first_ < newest - 3 * kReach; ++first_) rows_.pop_front();
}

bool ThinLines::contains(Position cell) const {
  return cell.row >= first_ && cell.row < count_ && cell.col >= 0 &&
         cell.col < std::ssize(rows_.front().cells);
}

int ThinLines::ink_at(Position cell) const {
  if (!contains(cell)) return -1;
  const Role role = row_at(cell.row).cells[cell.col].role;
  const int ink = row_at(cell.row).shades[cell.col].ink;
  return role == Role::floor || (role == Role::wall && ink < kSolidInk) ? ink : -1;
}

template <typename Test>
bool ThinLines::any_around(Position cell, Test test) const {
  for (std::int32_t row = cell.row - 1; row <= cell.row + 1; ++row)
    for (std::int32_t col = cell.col - 1; col <= cell.col + 1; ++col)
      if (contains({row, col}) && test(row_at(row), col)) return true;
  return false;
}

// Anti-aliasing shares a line's ink between two pixels, so the darker one counts its neighbour's.
bool ThinLines::is_ridge(Position cell, Position step) const {
  const int ink = ink_at(cell);
  int beside = 0;
  std::array<std::array<int, kReach + 1>, 2> palest{};  // By side, within each distance.
  for (const int side : {-1, 1}) {
    std::array<int, kReach + 1>& within = palest[side > 0 ? 1 : 0];
    within.fill(ink);
    for (std::int32_t far = 1; far <= kReach; ++far) {
      const int other =
          ink_at({cell.row + side * far * step.row, cell.col + side * far * step.col});
      if (other < 0) break;
      if (far == 1) beside = std::max(beside, other);
      if (other < within[far]) std::fill(within.begin() + far, within.end(), other);
    }
  }
  int paper = ink;
  for (std::int32_t far = 1; far <= kReach; ++far)
    paper = std::min(paper, std::max(palest[0][far], palest[1][kReach + 1 - far]));
  const int shared = beside <= ink ? std::max(beside - paper, 0) : 0;
  return ink - paper + shared >= least_ink_;
}

void ThinLines::find_lines(std::int32_t row) {
  // The least grain of the rows in reach, since a row that runs along a line has the line's.
  least_ink_ = (is_lossy_ ? kLeastLossyInk : kLeastInk) +
               8 * std::ranges::min_element(rows_, {}, &Row::grain)->grain;
  Row& own = rows_[row - first_];
  const auto is_mark = [](const Row& near, std::int32_t col) {
    return near.cells[col].role > Role::floor;
  };
  for (Position cell{row, 0}; cell.col < std::ssize(own.cells); ++cell.col) {
    const Shade shade = own.shades[cell.col];
    if (2 * shade.ink < least_ink_ || own.cells[cell.col].role != Role::floor) continue;
    own.is_line[cell.col] = (is_ridge(cell, {0, 1}) || is_ridge(cell, {1, 0})) &&
                            !(shade.is_tinted && any_around(cell, is_mark));
  }
}

// Whether ink leads from `cell` to a line, one way or the other.
bool ThinLines::leads_to_line(Position cell, Position step) const {
  for (const int side : {-1, 1})
    for (std::int32_t far = 1; far <= kReach; ++far) {
      const Position next{cell.row + side * far * step.row, cell.col + side * far * step.col};
      if (2 * ink_at(next) < kLeastInk) break;
      if (row_at(next.row).is_line[next.col]) return true;
    }
  return false;
}

// Where a line meets a wall or another line, it lacks paper on one side. Its ink closes the joint.
void ThinLines::pass_on(std::int32_t row) {
  const Row& own = row_at(row);
  const auto is_line = [](const Row& near, std::int32_t col) { return near.is_line[col]; };
  const auto is_wall = [](const Row& near, std::int32_t col) {
    return near.cells[col].role == Role::wall;
  };
  std::vector<Meaning> cells = own.cells;
  for (Position cell{row, 0}; cell.col < std::ssize(cells); ++cell.col) {
    if (2 * own.shades[cell.col].ink < kLeastInk || cells[cell.col].role != Role::floor) continue;
    const auto is_paler_line = [&](const Row& near, std::int32_t col) {
      return near.is_line[col] && 9 * near.shades[col].ink <= 10 * own.shades[cell.col].ink;
    };
    const bool is_wall_now = any_around(cell, is_paler_line) ||
                             (any_around(cell, is_line) && any_around(cell, is_wall)) ||
                             (leads_to_line(cell, {0, 1}) && leads_to_line(cell, {1, 0}));
    if (!is_wall_now) continue;
    cells[cell.col] = {Role::wall};
    ++walls_;
  }
  builder_.add_row(cells);
}

}  // namespace wayout::maps
