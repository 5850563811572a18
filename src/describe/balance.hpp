#pragma once

// What balancing found, in words and keys. Both are empty for a plan without it.

#include <string>

#include "wayout/facts.hpp"
#include "wayout/run.hpp"

namespace wayout::describe {

/// The gain, the bound, and what people are told.
[[nodiscard]] std::string balance_text(const Result& result);
void write_balance(const Result& result, const FirePlan& plan, FactWriter& json);

}  // namespace wayout::describe
