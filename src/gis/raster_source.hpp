#pragma once

// A raster from wherever it comes: its header now, and its values when they are needed.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gis/frame.hpp"
#include "gis/gdal_raster.hpp"
#include "gis/raster_file.hpp"

namespace wayout::gis {

/// Our own readers take a self-contained GeoTIFF, ESRI ASCII grid or .npy array, and GDAL all else.
class RasterSource {
 public:
  /// `name` is a path, FILE#BAND, or "-" for standard input.
  RasterSource(const std::string& name, const RasterOptions& options,
               std::vector<std::string>& warnings);
  /// Throws `Error` unless `raster` has a value for each cell.
  explicit RasterSource(Raster raster, const RasterOptions& options = {});
  explicit RasterSource(GdalRaster band) : frame_(band.frame()), gdal_(std::move(band)) {}

  /// Of its values. Empty if it states none.
  [[nodiscard]] std::string unit() const;
  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// A file is read anew each time, and not kept. A pipe has been read already. Where GDAL can
  /// cut a `part` out, the result is only that.
  [[nodiscard]] Raster load(const std::optional<Window>& part = {}) const;

 private:
  void take(const Raster& raster);
  void open_with_sidecar(const std::string& sidecar, std::vector<std::string>& warnings);

  Frame frame_;
  RasterOptions options_;
  std::string path_;
  std::optional<Raster> held_;
  std::optional<GdalRaster> gdal_;
};

}  // namespace wayout::gis
