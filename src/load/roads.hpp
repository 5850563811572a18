#pragma once

// Where people can walk, and how fast: roads, and the walls that a speed of zero makes.

#include "gis/features.hpp"
#include "options/settings.hpp"
#include "options/warnings.hpp"

namespace wayout::loader {

/// In metres, unless it is given.
constexpr double kRoadWidth = 10;

/// Drops the lines that OpenStreetMap's tags close to walkers. Returns a sentence if there are any.
[[nodiscard]] std::string keep_walkable(gis::FeatureFile& roads);

/// Opens the map's walls along roads, and makes `speed` a raster unless it is the same on and off
/// them. Returns a note if some are drawn wider than they are, or else nothing.
[[nodiscard]] std::string add_roads(Map& map, PerCell& speed,
                                    std::span<const gis::FeatureFile> files,
                                    const gis::Frame& frame, const Settings& settings,
                                    Warnings& warnings);

/// Warns if `speeds` has paths that run diagonally and are one cell wide.
void warn_of_thin_diagonals(const Raster& speeds, bool walks_diagonally, Warnings& warnings);

}  // namespace wayout::loader
