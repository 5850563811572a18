#pragma once

// Which raster or number each floor takes, and all of them as one raster of the building.

#include <functional>

#include "options/settings.hpp"

namespace wayout::loader {

/// Throws `Error` for an input on a floor that there is not, a file that names none in a building,
/// and a floor that lacks the hazard, the speed or the heights that another has.
void check_floors(const Settings& settings, std::int32_t floors);
[[noreturn]] void refuse_floorless(const Input& input);

/// What `inputs` give `floor` in one run of an ensemble: its own, or else that for all. It may be
/// null.
[[nodiscard]] const Input* input_on(const Inputs& inputs, std::int32_t floor, std::size_t run = 0);

/// The values that `read` gives for each floor of `map`, laid out as its rows are, with `gap`
/// between the floors. One floor, or one number for all, stays as it is. `unit` is for its name.
[[nodiscard]] PerCell stacked(const Map& map, double gap, std::string_view unit,
                              const std::function<PerCell(std::int32_t floor)>& read);

}  // namespace wayout::loader
