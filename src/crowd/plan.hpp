#pragma once

#include "crowd/balance.hpp"
#include "wayout/fire.hpp"

namespace wayout::crowd {

/// Its best plan, in the terms of the public API: people and not parties, and seconds and not
/// quanta.
[[nodiscard]] FirePlan plan_of(const Balancer& balancer);

}  // namespace wayout::crowd
