#pragma once

#include "site/site.hpp"
#include "wayout/fire.hpp"

namespace wayout::fire {

/// `escape_fire` without queues, by the quickest search that suits the site.
[[nodiscard]] FirePlan escape(const Site& site, const Limits& limits);

}  // namespace wayout::fire
