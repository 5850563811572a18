#pragma once

// Between Python's values and the engine's. wayout/_arguments.py has checked the types already.

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>
#include <vector>

#include "wayout/wayout.hpp"

namespace wayout::python {

namespace nb = nanobind;

/// From `str`, or from `bytes` as they are.
[[nodiscard]] std::string to_string(nb::handle text);
[[nodiscard]] std::vector<std::string> to_strings(nb::handle texts);
/// From the walls, doors, exits, fires and people, if all are plain: None, an array of booleans or
/// integers in the walls' shape, a tuple of two ints, or a list of those tuples. This alone checks
/// its types, to spare a game's turn the checks in Python. The masks point into the arrays.
[[nodiscard]] std::optional<MapArrays> to_map_arrays(const nb::tuple& arrays);
/// A list holds the values of an option that repeats. The rasters share their values with the
/// arrays of `keywords`, and keep them alive.
[[nodiscard]] Options to_options(const nb::dict& keywords);

/// Python's spelling of an option: `person=(3, 4)`.
[[nodiscard]] std::string as_keyword(const Mention& mention);

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] nb::str from_text(std::string_view text);
/// With the options that they mention spelt as keywords.
[[nodiscard]] nb::list from_messages(const std::vector<std::string>& messages);
[[nodiscard]] nb::object mask_of(const Map& map, MapLayer layer);
/// A new array of positions. `pitch` is the rows from one floor to the next, or 0 with one floor.
[[nodiscard]] nb::object from_cells(std::span<const Position> cells, std::int32_t pitch);
/// Of a margin map.
[[nodiscard]] nb::object values_of(const Result& result);

// These take a `Result`, which their arrays look into and keep alive. The keys are those of JSON.
[[nodiscard]] nb::dict facts_of(nb::handle record);
/// An instance of the class `kind` for each person.
[[nodiscard]] nb::tuple people_of(nb::handle record, const nb::type_object& kind);

void bind_planner(nb::module_& module);

}  // namespace wayout::python
