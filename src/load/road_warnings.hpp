#pragma once

// Where a grid cannot show the roads as they are.

#include <functional>
#include <span>
#include <string_view>

#include "gis/features.hpp"
#include "options/warnings.hpp"
#include "wayout/map.hpp"

namespace wayout::loader {

/// In both, `frame` is of one floor of `map`.
void warn_of_crossings(std::span<const gis::FeatureFile> roads, const Map& map,
                       const gis::Frame& frame, Warnings& warnings);

/// Of the roads that are no bridges, and have a cell on their centre line that `is_cut` by `what`.
void warn_of_cuts(std::span<const gis::FeatureFile> roads, const Map& map, const gis::Frame& frame,
                  std::string_view what, const std::function<bool(Position)>& is_cut,
                  Warnings& warnings);

}  // namespace wayout::loader
