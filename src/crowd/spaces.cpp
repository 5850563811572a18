#include "crowd/spaces.hpp"

#include <algorithm>
#include <optional>

#include "base/disjoint_sets.hpp"
#include "crowd/sides.hpp"

namespace wayout::crowd {

Spaces::Spaces(const Openings& openings, std::span<const Openings::Id> gaps) {
  BitGrid rest = openings.open();
  Sides cuts(rest.tiling());
  for (const Openings::Id gap : gaps)
    openings.for_each_side(gap, [&](Position left, Position right) {
      if (rest.test(left)) lefts_.push_back(left);
      rest.reset(left);
      cuts.add(left, right);
    });
  std::ranges::sort(lefts_);
  patches_ = Patches(rest);

  DisjointSets sets(patches_.size() + lefts_.size());
  for (const Position cell : lefts_)
    for (const Position next : cells_beside(cell))
      if (openings.open().has(next) && !cuts.has(cell, next))
        sets.unite(piece_at(cell), piece_at(next));
  for (const Openings::Id gap : gaps) {
    std::optional<std::pair<Id, Id>> first;
    openings.for_each_side(gap, [&](Position left, Position right) {
      if (!first) first.emplace(piece_at(left), piece_at(right));
      sets.unite(first->first, piece_at(left));
      sets.unite(first->second, piece_at(right));
    });
  }
  for (Id piece = 0; piece < sets.size(); ++piece) roots_.push_back(sets.find(piece));
}

Spaces::Id Spaces::piece_at(Position cell) const {
  if (const Patches::Id patch = patches_.at(cell); patch != Patches::kNone) return patch;
  return patches_.size() + static_cast<Id>(std::ranges::lower_bound(lefts_, cell) - lefts_.begin());
}

}  // namespace wayout::crowd
