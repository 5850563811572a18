#pragma once

// A result's margin map as raster files. GIS rasters hold finite values only, so NAME.status.EXT
// goes beside them and says why a cell has none. An ensemble adds NAME.share.EXT. They have one
// plane, so a building gets all these for each floor, as NAME.floor0.EXT and so on.

#include <string>
#include <vector>

#include "describe/answer.hpp"
#include "io/output_file.hpp"

namespace wayout::saver {

void save_npy(const Answer& answer, const std::string& path, io::OutputFiles& files);
void save_geotiff(const Answer& answer, const std::string& path, io::OutputFiles& files);
/// Each grid gets a .prj file if its system is known, and an .aux.xml file with its unit.
void save_esri_ascii(const Answer& answer, const std::string& path, io::OutputFiles& files);

/// The files that may be written beside `path`.
[[nodiscard]] std::vector<std::string> side_files(const std::string& path);

/// What the file at `path` lacks for use in a GIS, and the fix. Empty if nothing.
[[nodiscard]] std::string gis_warning(const Result& result, const std::string& path);

}  // namespace wayout::saver
