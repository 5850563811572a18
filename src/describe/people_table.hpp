#pragma once

// A result's people, one record each, for spreadsheets and for GIS.

#include <string>

#include "describe/answer.hpp"

namespace wayout::describe {

/// A header, and a row for each person. An infinite time is an empty cell.
[[nodiscard]] std::string people_csv(const Answer& answer);

/// A feature for each person, with the columns of the CSV: the route through its cells' centres,
/// or the start alone where there is no route. In a building, the third coordinate is the floor.
[[nodiscard]] std::string people_geojson(const Answer& answer);

}  // namespace wayout::describe
