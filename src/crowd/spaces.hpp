#pragma once

#include <span>
#include <vector>

#include "site/openings.hpp"

namespace wayout::crowd {

/// The floor, cut at some gaps. All of one side of a gap is in one space.
class Spaces {
 public:
  using Id = std::uint32_t;

  Spaces(const Openings& openings, std::span<const Openings::Id> gaps);

  /// Above every id, though not every number below it is one.
  [[nodiscard]] std::size_t size() const { return roots_.size(); }
  /// Of an open cell. Logarithmic.
  [[nodiscard]] Id at(Position cell) const { return roots_[piece_at(cell)]; }
  [[nodiscard]] Position first_cell(Id space) const {
    return space < patches_.size() ? patches_.first_cell(space) : lefts_[space - patches_.size()];
  }

 private:
  [[nodiscard]] Id piece_at(Position cell) const;

  std::vector<Position> lefts_;  // the cells on the left of the gaps, each a piece of its own
  Patches patches_;              // of the rest
  std::vector<Id> roots_;        // by piece
};

}  // namespace wayout::crowd
