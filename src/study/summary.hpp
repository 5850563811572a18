#pragma once

#include <span>

#include "wayout/margin.hpp"

namespace wayout::study {

/// Counts `deadlines` into `summary`, and leaves its `last_arrival` alone. NaN is a wall.
void tally(std::span<const double> deadlines, MarginSummary& summary);

}  // namespace wayout::study
