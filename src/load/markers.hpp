#pragma once

// Puts walls, exits and people from GIS files on a map.

#include <optional>
#include <string>
#include <vector>

#include "gis/features.hpp"
#include "load/snap.hpp"
#include "options/settings.hpp"
#include "options/warnings.hpp"

namespace wayout::loader {

class Markers {
 public:
  /// `frame` is of one floor, and each feature has its own. All must outlive this.
  Markers(Map& map, const gis::Frame& frame, const Scenario& scenario,
          const std::vector<bool>& uncovered, std::optional<double> snap, Warnings& warnings);

  // In a mask, each value but 0 and nodata counts. A file whose features all lie off the map is an
  // `Error`.
  void add_walls(const Raster& mask, std::int32_t floor);
  void add_walls(const gis::FeatureFile& file);
  /// An exit opens a wall, as --exit does, unless it is snapped or is an area. Returns whether
  /// there is any.
  [[nodiscard]] bool add_exits(const Raster& mask, std::int32_t floor, bool opens_walls);
  [[nodiscard]] bool add_exits(const gis::FeatureFile& file);
  /// Returns how many are off the map. Throws `Error` for one on a wall of the map.
  std::int64_t add_people(const gis::FeatureFile& file);

  /// Takes the single cells out of `places`, as points to snap.
  [[nodiscard]] gis::FeatureFile take_points(Inputs& places) const;
  /// Walls off the cells that a raster misses, unless people may leave across them. Returns whether
  /// it did.
  bool close_uncovered();

 private:
  [[nodiscard]] bool is_walkable(Position cell) const;
  [[nodiscard]] bool is_covered(Position cell) const;
  [[nodiscard]] std::vector<Position> cells_of(const gis::FeatureFile& file,
                                               const gis::Feature& feature) const;
  [[nodiscard]] std::optional<SnapIndex::Found> snapped(const gis::Feature& feature, Position cell,
                                                        double metres);
  void add_wall(Position cell);
  void finish_walls(const std::string& name, bool had_exits);
  [[nodiscard]] Person person_at(const gis::FeatureFile& file, const gis::Feature& feature,
                                 Position cell);

  Map& map_;
  const gis::Frame& frame_;
  const Scenario& scenario_;
  const std::vector<bool>& uncovered_;
  std::optional<double> snap_;
  bool has_added_walls_ = false;
  Warnings& warnings_;
  std::optional<SnapIndex> index_;  ///< Made when first needed, and dropped when the map changes.
};

}  // namespace wayout::loader
