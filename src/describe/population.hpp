#pragma once

// People as a whole: how many get out, by which ways, and with how long to spare.

#include <span>
#include <string>

#include "describe/answer.hpp"
#include "describe/outcomes.hpp"
#include "wayout/facts.hpp"

namespace wayout::describe {

/// `totals`, `ways_out` and `by_deadline`, as far as the command has them.
void write_population(const Answer& answer, FactWriter& json);

/// Tables of the deadlines and the ways out, each after an empty line. None for a few people, whose
/// own rows say as much.
[[nodiscard]] std::string population_text(const Answer& answer, std::span<const Outcome> outcomes);

/// "and 80 more, 12 of them lost", for the rows that are not `shown`. Empty if all are.
[[nodiscard]] std::string the_rest(std::span<const Outcome> outcomes,
                                   std::span<const std::size_t> shown);

}  // namespace wayout::describe
