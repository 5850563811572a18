#pragma once

#include <optional>

#include "gis/features.hpp"
#include "gis/raster_source.hpp"

namespace wayout::loader {

/// A feature in the system of `frame` for each cell that has people, so that their sum is kept.
/// Those far off the map are one feature that has no place. `stated` is for a raster that names no
/// system.
[[nodiscard]] gis::FeatureFile people_of_raster(const gis::RasterSource& source,
                                                const gis::Frame& frame,
                                                const std::optional<gis::Crs>& stated);

}  // namespace wayout::loader
