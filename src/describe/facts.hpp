#pragma once

#include <string>

#include "describe/answer.hpp"
#include "wayout/facts.hpp"

namespace wayout::describe {

// As the public `write_summary` and `to_json`.
void write_summary(const Answer& answer, FactWriter& writer);
[[nodiscard]] std::string json_of(const Answer& answer);

}  // namespace wayout::describe
