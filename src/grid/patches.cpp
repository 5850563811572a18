#include "grid/patches.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/disjoint_sets.hpp"

namespace wayout {

Patches::Patches(const BitGrid& layer) {
  layer.for_each_patch([&](Patch patch) {
    for (Tile left = patch.cells; left != 0;) {
      const Position first = layer.tiling().position(patch.tile, left);
      const int bit = std::countr_zero(left);
      const int length = std::min(std::countr_one(left >> bit), kTileSide - bit % kTileSide);
      runs_.push_back({first, first.col + length});
      left ^= ((Tile{1} << length) - 1) << bit;
    }
  });
  label();
}

Patches::Patches(std::span<const Position> cells) {
  for (const Position cell : cells) runs_.push_back({cell, cell.col + 1});
  label();
}

void Patches::label() {
  std::ranges::sort(runs_, {}, &Run::first);
  DisjointSets sets(runs_.size());
  for (std::uint32_t index = 1, above = 0; index < runs_.size(); ++index) {
    const auto [row, col] = runs_[index].first;
    const auto end_of = [&](std::uint32_t run) {
      return Position{runs_[run].first.row, runs_[run].end};
    };
    if (end_of(index - 1) == runs_[index].first) sets.unite(index - 1, index);
    while (end_of(above) <= Position{row - 1, col}) ++above;
    for (std::uint32_t run = above; runs_[run].first < Position{row - 1, runs_[index].end}; ++run)
      sets.unite(run, index);
  }
  std::vector<std::uint32_t> last_runs;
  for (std::uint32_t index = 0; index < runs_.size(); ++index) {
    if (const std::uint32_t first = sets.find(index); first == index) {
      runs_[index].patch = size();
      first_runs_.push_back(index);
      last_runs.push_back(index);
    } else {
      const Id patch = runs_[index].patch = runs_[first].patch;
      runs_[std::exchange(last_runs[patch], index)].next = index;
    }
  }
}

Patches::Id Patches::at(Position cell) const {
  const auto after = std::ranges::upper_bound(runs_, cell, {}, &Run::first);
  if (after == runs_.begin()) return kNone;
  return after[-1].first.row == cell.row && cell.col < after[-1].end ? after[-1].patch : kNone;
}

std::array<Position, 2> Patches::corners(Id patch) const {
  Position first = first_cell(patch);
  Position last = first;
  for (std::uint32_t run = first_runs_[patch]; run != kNone; run = runs_[run].next) {
    first.col = std::min(first.col, runs_[run].first.col);
    last = {runs_[run].first.row, std::max(last.col, runs_[run].end - 1)};
  }
  return {first, last};
}

std::vector<Position> Patches::cells(Id patch) const {
  std::vector<Position> cells;
  for (std::uint32_t run = first_runs_[patch]; run != kNone; run = runs_[run].next)
    for (Position cell = runs_[run].first; cell.col < runs_[run].end; ++cell.col)
      cells.push_back(cell);
  return cells;
}

std::vector<std::vector<Position>> Patches::all() const {
  std::vector<std::vector<Position>> patches(size());
  for (Id patch = 0; patch < size(); ++patch) patches[patch] = cells(patch);
  return patches;
}

std::vector<std::vector<Position>> joined_at_corners(std::span<const Position> cells) {
  const Patches patches(cells);
  DisjointSets sets(patches.size());
  for (const auto [row, col] : cells)
    for (const Position next : {Position{row + 1, col - 1}, Position{row + 1, col + 1}})
      if (const Patches::Id other = patches.at(next); other != Patches::kNone)
        sets.unite(patches.at({row, col}), other);
  std::vector<std::vector<Position>> groups(patches.size());
  for (const Position cell : cells) groups[sets.find(patches.at(cell))].push_back(cell);
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  for (std::vector<Position>& group : groups) std::ranges::sort(group);
  return groups;
}

}  // namespace wayout
