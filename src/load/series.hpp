#pragma once

// The rasters of --frames, each with its time.

#include <string>
#include <vector>

#include "gis/raster_source.hpp"
#include "options/settings.hpp"

namespace wayout::loader {

struct Series {
  /// Throws `Error` if the times are in doubt, or a setting contradicts them.
  Series(const std::string& name, const Settings& settings, std::vector<std::string>& warnings);

  std::vector<gis::RasterSource> frames;  ///< The earliest first.
  std::vector<double> times;              ///< In --arrival-unit, or without that in seconds.
  bool starts_clock = false;              ///< The frames have dates, so the first is at time 0.
};

}  // namespace wayout::loader
