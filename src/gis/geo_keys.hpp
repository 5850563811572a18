#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gis/crs.hpp"
#include "wayout/georeference.hpp"

namespace wayout {

/// A GeoTIFF's coordinate system, as its three tags hold it (OGC GeoTIFF 1.1).
struct GeoKeys {
  /// Four numbers for the version, then for each key its id, tag, count and value or offset.
  std::vector<std::uint16_t> directory{};
  std::vector<double> doubles{};
  std::string text{};
};

namespace gis {

/// The keys to write for `grid`, whose tie point is a corner. Empty if its system is not known.
[[nodiscard]] GeoKeys keys_of(const Georeference& grid);

/// Whether the tie point is the centre of a cell, not its corner.
[[nodiscard]] bool pixel_is_point(const GeoKeys& keys);
/// Whether they have a system or a unit for heights.
[[nodiscard]] bool names_heights(const GeoKeys& keys);
/// Whether the keys say more than a unit and the kind of tie point.
[[nodiscard]] bool names_system(const GeoKeys& keys);
/// Its text is empty for a system that the keys build from parts.
[[nodiscard]] Crs crs_of(const GeoKeys& keys);

}  // namespace gis
}  // namespace wayout
