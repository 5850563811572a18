#pragma once

#include <string>
#include <vector>

#include "describe/answer.hpp"

namespace wayout::describe {

/// Sentences for `spell`, which every text and picture of an answer carries: how people walk, what
/// the hazard is, what "never" means, and what was taken to be walkable. None for `info`.
[[nodiscard]] std::vector<std::string> assumptions(const Answer& answer);

/// Whether a raster of the hazard was all that told of the land.
[[nodiscard]] bool assumes_all_walkable(const Result& result);

}  // namespace wayout::describe
