#pragma once

// Any raster that GDAL reads, by way of a plain GeoTIFF that it makes.

#include <optional>
#include <string>
#include <vector>

#include "gis/file_parts.hpp"
#include "gis/frame.hpp"
#include "gis/raster_file.hpp"

namespace wayout::gis {

struct TimeAxis;

class GdalRaster {
 public:
  /// Each band of the file or its variable.
  [[nodiscard]] static TimeAxis series(const FilePart& file);

  /// Reads the header. Throws `Error` with a list if `file` does not choose one of several bands.
  explicit GdalRaster(const FilePart& file);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// Of its values. Empty if it states none.
  [[nodiscard]] const std::string& unit() const { return unit_; }
  /// The values of all of it or of a `part`, with nodata, mask, scale and offset applied.
  [[nodiscard]] Raster load(const RasterOptions& options, const std::optional<Window>& part) const;

 private:
  struct Dataset;
  GdalRaster(const Dataset& dataset, std::optional<std::size_t> band);

  Frame frame_;
  std::string unit_;
  std::vector<std::string> selection_;  ///< The arguments that name the band.
};

struct TimeAxis {
  std::vector<GdalRaster> bands{};
  std::vector<double> times{};  ///< Empty if the file has none.
  std::string unit{};           ///< Such as "hours since 2020-01-01", or empty.
};

/// The values of the plain GeoTIFF that GDAL has written to `descriptor`.
[[nodiscard]] Raster read_gdal_output(int descriptor, const std::string& name,
                                      RasterOptions options);

}  // namespace wayout::gis
