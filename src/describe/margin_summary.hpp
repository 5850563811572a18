#pragma once

// What a result's margin map says, for people and for programs. docs/gis.md has the keys.

#include <string>

#include "describe/answer.hpp"
#include "describe/fields.hpp"
#include "describe/outcomes.hpp"
#include "wayout/output.hpp"

namespace wayout::describe {

/// The people's totals, the cells by their fate, the assumptions, and the people who fare worst.
[[nodiscard]] std::string margin_text(const Answer& answer);
/// Those of whom it says which cell cuts them off, if they are the answer's `sampled`.
[[nodiscard]] std::vector<std::size_t> late_people_in_text(const Result& result);

void write_margin(const Result& result, FactWriter& json);

/// Two parts of that, for this or another margin map of the result's grid and field.
void write_cell_counts(const Result& result, const MarginMap& margin, FactWriter& json);
void write_greatest(const Result& result, std::optional<Greatest> greatest, FactWriter& json);

/// A person's, on a map of deadlines or with a crowd.
[[nodiscard]] std::optional<Status> margin_status(const Result& result, std::size_t person);
void write_shortfall(const Result& result, const MarginMap& margin, FactWriter& json);

}  // namespace wayout::describe
