#pragma once

// The area over a limit, and the loss of each exit, in words and keys.

#include <string>

#include "describe/answer.hpp"
#include "wayout/facts.hpp"

namespace wayout::describe {

/// One line. Empty without a limit.
[[nodiscard]] std::string over_limit_text(const Answer& answer);
/// A table after an empty line. Empty without `each_exit`.
[[nodiscard]] std::string exit_losses_text(const Answer& answer);

/// `over_limit`, `over_limit_area` and `without`, as far as the options ask for them.
void write_code_checks(const Answer& answer, FactWriter& json);

}  // namespace wayout::describe
