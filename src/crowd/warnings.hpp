#pragma once

#include <string>
#include <vector>

#include "crowd/evacuation.hpp"
#include "crowd/router.hpp"

namespace wayout::crowd {

/// Where the model overstates the danger in a way that the user may want to correct.
[[nodiscard]] std::vector<std::string> warnings_of(const Evacuation& evacuation,
                                                   const Router& router, const Limits& limits);

}  // namespace wayout::crowd
