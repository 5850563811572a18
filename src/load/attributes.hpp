#pragma once

// What the columns of a table, or the properties of a feature, say of people and exits.

#include <map>
#include <set>
#include <span>
#include <string_view>

#include "gis/features.hpp"
#include "wayout/map.hpp"

namespace wayout::loader {

/// Adds the names and capacities of one file's exits. The parts are left to be sorted.
class ExitLabels {
 public:
  ExitLabels(const gis::FeatureFile& file, ExitNames& names) : file_(file), names_(names) {}

  /// Throws `Error` for a capacity that makes no sense.
  void add(const gis::Feature& feature, std::span<const Position> cells);

 private:
  const gis::FeatureFile& file_;
  ExitNames& names_;
  const gis::Feature* previous_ = nullptr;
  std::map<Position, std::size_t> shelters_;  // those of one cell
};

/// A person with all that `feature` says but their place. Throws `Error` for a value that makes no
/// sense, or an exit that is not among `exit_names`.
[[nodiscard]] Person person_of(const gis::FeatureFile& file, const gis::Feature& feature,
                               const std::set<std::string_view>& exit_names);

}  // namespace wayout::loader
