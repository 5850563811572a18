#pragma once

// Points, lines and polygons, from a table, GeoJSON, or any vector file that GDAL reads.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gis/crs.hpp"
#include "gis/file_parts.hpp"
#include "gis/frame.hpp"
#include "io/input.hpp"

namespace wayout::gis {

struct Feature {
  enum class Shape : std::uint8_t { point, line, area };

  std::string name{};
  std::int64_t count = 1;
  std::uint64_t number = 0;  ///< Of its line in a table, or of its feature in another file.
  Shape shape = Shape::point;
  /// The one point, each stretch of a line, or each ring of an area. A point may have none.
  std::vector<std::vector<Point>> parts{};
  std::optional<Position> cell{};  ///< A point has this, coordinates, or both.
  std::optional<double> floor{};   ///< From the column of that name; NaN if it is no number.
  // Likewise, and empty where a cell is.
  std::optional<double> delay{}, speed{}, capacity{};
  std::string exit{};
};

struct FeatureFile {
  std::string name;
  std::vector<Feature> features{};
  std::optional<Crs> crs{};  ///< If the file states one.
  bool is_table = false;
  bool has_chosen_columns = false;
  std::vector<std::string> warnings{};
  std::vector<std::string> count_warnings{};  ///< These matter only for people.

  /// Throws an `Error` that leads to `feature`. `cause` goes on from "this point".
  [[noreturn]] void throw_at(const Feature& feature, std::string_view cause) const;
  /// "line 3 (Ada)", for a warning.
  [[nodiscard]] std::string label(const Feature& feature) const;
  /// Sets the count of `feature` from the file's `number`, which is NaN if it is none.
  void set_count(Feature& feature, double number);
  /// People come whole, so a comma before three digits groups thousands. NaN for what is no number.
  [[nodiscard]] static double parse_count(std::string_view text);
};

struct FeatureOptions {
  std::string encoding{};
  std::string xy_columns{};  ///< "X,Y". A table that lacks them has its usual ones.
};

/// The keys for a feature's name and its count, best first.
constexpr std::string_view kNameKeys = "name person label id";
constexpr std::string_view kCountKeys = "count people persons population";

/// Reads a table or GeoJSON, which it tells apart by content. Throws `NeedsGdal` for what else may
/// be a vector file.
[[nodiscard]] FeatureFile read_features(io::Input& input, const FeatureOptions& options = {});
[[nodiscard]] FeatureFile read_geojson(std::string_view text, const std::string& name);
/// Nothing if GDAL finds no layer in `file`, which may then be a raster.
[[nodiscard]] std::optional<FeatureFile> read_by_gdal(const FilePart& file,
                                                      const FeatureOptions& options);

/// Brings the coordinates into the system of `frame`. A point with no place there becomes NaN.
/// `stated` is for a file that names no system.
void project(FeatureFile& file, const Frame& frame, const std::optional<Crs>& stated);

/// The cell under a point, if it is on the map. Throws `Error` if its cell and coordinates differ.
[[nodiscard]] std::optional<Position> locate(const FeatureFile& file, const Feature& point,
                                             const Frame& frame);
/// For a file of which nothing is on the map, or that is empty.
[[noreturn]] void throw_off_the_map(const FeatureFile& file, const Frame& frame);

}  // namespace wayout::gis
