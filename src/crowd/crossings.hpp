#pragma once

#include <span>
#include <vector>

#include "crowd/party.hpp"
#include "site/site.hpp"

namespace wayout::crowd {

/// A route's way through an opening.
struct Crossing {
  Openings::Id opening;
  std::uint32_t step;  ///< The one that crosses.
  double time;         ///< Without waits: of that step's end, or on a stair of its beginning.
  float metres;        ///< The walk to the cell before.
  bool is_reversed;    ///< From the right of a gap, or down a stair.
};

/// For each party, in the order of its route.
using Crossings = std::vector<std::vector<Crossing>>;

/// Linear in the routes and in the gaps' widths, and logarithmic for each crossing.
[[nodiscard]] Crossings find_crossings(const Site& site, std::span<const Party> parties,
                                       ProgressMeter& progress);

/// For each opening, whether these people queue at it. They do at every patch. They do at a gap
/// unless narrower openings before it, or just behind it, leave it only slight waits of its own. So
/// a ragged corridor is one opening, and not one for each cell.
[[nodiscard]] std::vector<bool> queueing_openings(const Openings& openings,
                                                  std::span<const Party> parties,
                                                  const Crossings& crossings, double second);

}  // namespace wayout::crowd
