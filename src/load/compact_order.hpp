#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wayout/map.hpp"

namespace wayout::loader {

/// The indices of `cells` along Hilbert's curve, any stretch of which is compact.
[[nodiscard]] std::vector<std::size_t> compact_order(std::span<const Position> cells);

}  // namespace wayout::loader
