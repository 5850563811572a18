#pragma once

// Between coordinate systems, through GDAL. A system is the `crs`, `geo_keys` and
// `metres_per_unit` of a `Georeference`. Each `file` is for messages.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gis/crs.hpp"
#include "gis/gdal.hpp"
#include "gis/placement.hpp"

namespace wayout::gis {

[[nodiscard]] inline Georeference system_of(const Crs& crs) {
  return {.metres_per_unit = crs.metres_per_unit, .crs = crs.text};
}
void copy_system(const Georeference& from, Georeference& to);
[[nodiscard]] bool is_in_degrees(const Georeference& system);
/// "EPSG:32613", the name in its WKT, or what is known of it.
[[nodiscard]] std::string system_name(const Georeference& system);

/// Whether both are stated in the same words, or by the same code. It needs no GDAL.
[[nodiscard]] bool are_stated_alike(const Georeference& system, const Georeference& other);

/// Whether `point` is the same place in both, to `tolerance` units. Where GDAL is missing or cannot
/// tell, they are the same unless their codes or units differ, and `warnings` gets a line.
[[nodiscard]] bool are_same_system(const Georeference& system, const Georeference& other,
                                   Point point, double tolerance, const std::string& file,
                                   std::vector<std::string>& warnings);

/// A point that has no place in the other system becomes NaN.
void transform(std::span<Point> points, const Georeference& from, const Georeference& to,
               const std::string& file);

/// A system as an argument of GDAL's programs. Its text goes in a file, since as an argument GDAL
/// could take it for an address.
struct SystemArgument {
  explicit SystemArgument(const Georeference& system);

  ScratchFile file;
  std::string text;
};

/// The text of a .prj file for `system`, if we or GDAL know one.
[[nodiscard]] std::optional<std::string> prj_of(const Georeference& system);

/// Reads a .prj file as `load_prj` does. GDAL turns ArcInfo's older text, if that has no code, into
/// WKT, which can be compared and written.
[[nodiscard]] std::optional<Crs> system_in_prj(const std::string& path);

/// The system that the user names by a code, WKT or the path of a .prj file. Throws `Error` if it
/// is none, or a code that GDAL does not know.
[[nodiscard]] Crs stated_system(const std::string& text);

}  // namespace wayout::gis
