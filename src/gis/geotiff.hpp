#pragma once

#include <string_view>

#include "gis/layer.hpp"
#include "gis/raster_file.hpp"
#include "gis/tiff_file.hpp"
#include "io/output_file.hpp"

namespace wayout::gis {

[[nodiscard]] bool looks_like_tiff(std::string_view start);

/// Reads the one band of the first image, a strip or tile at a time, with GDAL's nodata value,
/// mask, scale and offset applied.
[[nodiscard]] Raster read_geotiff(TiffFile& file, const RasterOptions& options);

/// The unit of its values, if it states one. Nothing if it takes GDAL's tables to tell.
[[nodiscard]] std::optional<std::string> unit_of_geotiff(const TiffFile& file);

/// Writes one cell in the system of `grid`, so that GDAL can be asked about keys.
void write_blank_geotiff(const Georeference& grid, int descriptor);

/// Writes floats, or bytes with a palette for a layer of classes, in deflated strips.
void write_geotiff(const Layer& layer, io::OutputFile& output);

}  // namespace wayout::gis
