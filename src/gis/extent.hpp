#pragma once

#include "gis/features.hpp"

namespace wayout::gis {

/// The area of a polygon or the length of a line, in its own units. 0 for a point.
[[nodiscard]] double size_of(const Feature& feature);

/// How much of that lies on `frame`, from 0 to 1. `feature` is in its system.
[[nodiscard]] double share_on(const Frame& frame, const Feature& feature);

}  // namespace wayout::gis
