#pragma once

// The rasters and vector files that a request names, on one grid that all floors share.

#include <map>
#include <optional>
#include <vector>

#include "gis/features.hpp"
#include "gis/raster_source.hpp"
#include "gis/working_grid.hpp"
#include "load/series.hpp"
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

  [[nodiscard]] bool needs_safe_ground() const { return needs_safe_ground_; }
  [[nodiscard]] bool is_raster(const Input& input) const { return index_.contains(&input); }
  [[nodiscard]] bool states_unit(const Input& input) const { return factors_.contains(&input); }
  /// That of every hazard that this gives. Empty if one states none, and neither do the settings.
  [[nodiscard]] std::optional<TimeUnit> arrival_unit() const;
  /// The raster, or the part that is needed, on its own cells, and converted from a unit that it
  /// states. It is read anew each time.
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

  /// The layers of an input that is no raster or holds people, in the system of `frame`. Each
  /// feature has a floor of the map. Call it once for each.
  [[nodiscard]] std::vector<gis::FeatureFile> features(const Input& input, const gis::Frame& frame);

 private:
  [[nodiscard]] std::optional<double> resolution_for_roads() const;
  void check_columns() const;
  void give_floors(gis::FeatureFile& file, const Input& input) const;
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
  std::map<const Input*, double> factors_;
  std::map<const Input*, Series> series_;  ///< Their frames have moved to `sources_`.
  std::map<const Input*, std::vector<gis::FeatureFile>> features_;
  std::map<const Input*, gis::RasterSource> populations_;  ///< They have no say in the grid.
  std::optional<gis::WorkingGrid> grid_;
  std::vector<bool> uncovered_;
};

/// 0 on each cell that the hazard reaches or borders, and NaN elsewhere.
[[nodiscard]] Raster grown_by_a_cell(const Raster& times);

/// Whether the file that an option of the kind `features` names is a raster. False if in doubt.
[[nodiscard]] bool names_mask(const std::string& name);

}  // namespace wayout::loader
