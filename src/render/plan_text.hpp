#pragma once

#include <string>

#include "describe/answer.hpp"

namespace wayout::render {

/// A result's fire or door plan for people: the answer in a sentence, the map if it is small, and
/// a table of the people. `colour` adds ANSI colours.
[[nodiscard]] std::string plan_text(const Answer& answer, bool colour = false);

}  // namespace wayout::render
