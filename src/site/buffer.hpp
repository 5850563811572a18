#pragma once

#include <memory>

#include "field/progress.hpp"
#include "field/terrain.hpp"

namespace wayout {

/// Samples, with the memory that holds them.
struct OwnedSamples {
  Samples samples;
  std::shared_ptr<const void> owner;
};

/// Gives each cell the earliest of `terrain.arrival` among the cells whose centres lie within
/// `radius` of its own, on its floor. Floats stay floats. One stage of `progress`.
///
/// Takes a few vector operations for each cell near the hazard and each row in the radius.
[[nodiscard]] OwnedSamples buffered_arrivals(const field::Terrain& terrain, std::int32_t floor_rows,
                                             double radius, double cell_width, double cell_height,
                                             field::ProgressMeter& progress);

}  // namespace wayout
