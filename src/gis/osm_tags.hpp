#pragma once

// What OpenStreetMap's tags say of a road.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace wayout::gis {

struct Way {
  bool is_walkable = true;
  bool is_bridge = false;
  std::int8_t level = 0;  ///< Above 0 over the ground, and below 0 under it.
};

/// A tag's value in lower case. Empty if there is none.
using Tags = std::function<std::string(std::string_view key)>;

/// Whether a `highway` column that holds `value` is OpenStreetMap's.
[[nodiscard]] bool is_osm_highway(std::string_view value);

/// Any file may mark bridges and levels. Only in one that `is_osm` may a line be no road.
[[nodiscard]] Way way_of(const Tags& tags, bool is_osm);

/// From GDAL's column `other_tags`, which is "bridge"=>"yes","layer"=>"1".
[[nodiscard]] std::string_view tag_among(std::string_view other_tags, std::string_view key);

}  // namespace wayout::gis
