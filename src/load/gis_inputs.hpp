#pragma once

// The rasters and vector files that a request names, on one grid that all floors share.

#include <map>
#include <optional>
#include <vector>

#include "gis/features.hpp"
#include "gis/frames.hpp"
#include "gis/raster_source.hpp"
#include "gis/working_grid.hpp"
#include "options/settings.hpp"
#include "options/warnings.hpp"

namespace wayout::loader {

/// A hazard on the working grid.
struct Hazard {
  Raster times;
  std::optional<Raster> near{};  ///< As `Scenario::near_hazard`.
};

/// Each `input` is one of the settings' own, and is known by its address.
class GisInputs {
 public:
  /// Reads the features and the rasters' headers, and chooses the grid. Throws `Error` if there is
  /// neither a map nor a raster. `settings` and `warnings` must outlive this.
  GisInputs(const Settings& settings, const std::optional<Map>& map, Warnings& warnings);

  [[nodiscard]] const gis::WorkingGrid& grid() const { return *grid_; }
  /// For each cell of the map, whether a raster that was fitted misses it. Empty if none does.
  [[nodiscard]] const std::vector<bool>& uncovered() const { return uncovered_; }

  [[nodiscard]] bool is_raster(const Input& input) const { return index_.contains(&input); }
  /// The raster, or the part that is needed, on its own cells. It is read anew each time.
  [[nodiscard]] Raster original(const Input& input) const;
  /// `raster`, which lies as that one does, on the working grid.
  [[nodiscard]] Raster fitted(Raster raster, const Input& input, std::size_t frame = 0);
  [[nodiscard]] Raster raster(const Input& input) { return fitted(original(input), input); }
  /// `fitted`, for times of arrival.
  [[nodiscard]] Hazard hazard(Raster times, const Input& input, std::size_t frame = 0);
  /// What a series of frames gives. One frame is in memory at a time.
  [[nodiscard]] Hazard hazard_of_frames(const Input& series);
  /// A sentence on the times of each series.
  [[nodiscard]] std::vector<std::string> assumed() const;
  /// The grid as a map of floor.
  [[nodiscard]] Map blank_map() const;

  /// Those of an input that is no raster, in the system of `frame`, and each with a floor of the
  /// map. Call it once for each.
  [[nodiscard]] gis::FeatureFile features(const Input& input, const gis::Frame& frame);

 private:
  [[nodiscard]] std::optional<double> resolution_for_roads() const;
  void open(const Input& input, gis::Resampling rule);
  void add(const Input& input, gis::Resampling rule, gis::RasterSource source);

  const Settings& settings_;
  Warnings& warnings_;
  std::int32_t floors_;
  bool needs_safe_ground_;
  std::optional<gis::Crs> stated_;
  std::vector<gis::RasterSource> sources_;
  std::vector<gis::WorkingGrid::Input> inputs_;
  std::map<const Input*, std::size_t> index_;  ///< Into both; of a series, its first frame.
  std::map<const Input*, std::vector<gis::TimedFile>> frames_;
  std::map<const Input*, gis::FeatureFile> features_;
  std::optional<gis::WorkingGrid> grid_;
  std::vector<bool> uncovered_;
};

/// Whether the file that an option of the kind `features` names is a raster. False if in doubt.
[[nodiscard]] bool names_mask(const std::string& name);

}  // namespace wayout::loader
