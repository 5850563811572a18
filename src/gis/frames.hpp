#pragma once

// A series of rasters, such as a flood's depths, with each one's time in its name.

#include <string>
#include <vector>

#include "wayout/raster.hpp"

namespace wayout::gis {

struct FrameFile {
  std::string label;  ///< What stands for {t}: a number, a date or a time of day.
  std::string name;   ///< A path, or FILE#BAND.
};

/// The files that `pattern` matches, by name. Without a {t}, it is the one file. Throws `Error`
/// if there is none.
[[nodiscard]] std::vector<FrameFile> list_frames(const std::string& pattern);

/// Gives `time` to each of `arrivals` that is NaN, where `frame` has `threshold` or more. That is
/// the time of the frame before, since the hazard may come at any moment after it.
void mark_arrivals(std::vector<double>& arrivals, const Raster& frame, double time,
                   double threshold);

}  // namespace wayout::gis
