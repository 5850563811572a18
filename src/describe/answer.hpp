#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "grid/patches.hpp"
#include "options/settings.hpp"
#include "wayout/run.hpp"

namespace wayout {

/// A result, and all else that an output shows of it. Output never searches: `run` does that
/// first, for the kind of output at hand, and leaves the rest of this empty.
struct Answer {
  const Result& result;
  const Settings& settings;
  const Patches& exits;

  /// A margin map has no routes, and does not say which cell cuts somebody off. These of its
  /// people, by rising index, have the plan `sample`.
  std::vector<std::size_t> sampled{};
  FirePlan sample{};
  // Each is empty if there is no one hazard, or if it would not be what the plan has.
  std::optional<Raster> arrivals{};
  std::optional<Raster> deadlines{};
};

}  // namespace wayout
