#pragma once

#include <vector>

#include "crowd/evacuation.hpp"

namespace wayout::crowd {

/// What everybody who sets out is told. Rooms end at doors, and at doorways that have a queue.
[[nodiscard]] std::vector<Direction> directions_of(const Evacuation& evacuation);

}  // namespace wayout::crowd
