#pragma once

// Puts walls, exits and people from GIS files on a map.

#include <optional>
#include <string>
#include <vector>

#include "gis/features.hpp"
#include "grid/bit_grid.hpp"
#include "load/bridges.hpp"
#include "load/snap.hpp"
#include "options/settings.hpp"
#include "options/warnings.hpp"

namespace wayout::loader {

class Markers {
 public:
  /// `frame` is of one floor, and each feature has its own. `ground` is the speed before any
  /// roads. All must outlive this.
  Markers(Map& map, const gis::Frame& frame, const Scenario& scenario, const PerCell& ground,
          const std::vector<bool>& uncovered, const Bridges& bridges, const Settings& settings,
          Warnings& warnings);

  // In a mask, each value but 0 and nodata counts. A file whose features all lie off the map is an
  // `Error`.
  void add_walls(const Raster& mask, std::int32_t floor);
  void add_walls(const gis::FeatureFile& file);
  /// An exit opens a wall, as --exit does, unless it is snapped or is an area. Returns whether
  /// there is any.
  [[nodiscard]] bool add_exits(const Raster& mask, std::int32_t floor, bool opens_walls);
  [[nodiscard]] bool add_exits(const gis::FeatureFile& file);
  /// Throws `Error` for one on a wall of the map. Fractions carry over from row to row, and from
  /// file to file. Returns a sentence on what gave their number.
  std::string add_people(const gis::FeatureFile& file);
  /// Those who are off the map, or have no place.
  [[nodiscard]] std::int64_t people_left_out() const;

  /// Moves those who are on the map already, and have no room where they stand.
  void snap_people_on_map();

  /// Takes the single cells out of `places`, as points to snap.
  [[nodiscard]] gis::FeatureFile take_points(Inputs& places) const;
  /// Walls off the cells that a raster misses, unless people may leave across them. Returns whether
  /// it did.
  bool close_uncovered();

 private:
  [[nodiscard]] bool is_walkable(Position cell) const;
  [[nodiscard]] bool has_room(Position cell);
  [[nodiscard]] bool bars_walk(Position cell) const;
  [[nodiscard]] bool is_covered(Position cell) const;
  [[nodiscard]] std::vector<Position> cells_of(const gis::FeatureFile& file,
                                               const gis::Feature& feature,
                                               bool keep_uncovered = false) const;
  [[nodiscard]] static Position most_central(const std::vector<Position>& cells);
  [[nodiscard]] std::optional<SnapIndex::Found> snapped(Spot place, double metres);
  [[nodiscard]] Spot spot_of(const gis::Feature& feature, Position cell) const;
  void move(Person& person, Spot given);
  void forget_ground();
  void add_wall(Position cell);
  void finish_walls(const std::string& name, bool had_exits);
  [[nodiscard]] Person person_at(const gis::FeatureFile& file, const gis::Feature& feature,
                                 Person person, Position cell);
  void leave_out(const gis::FeatureFile& file, double off, const gis::Feature* first_off);
  void spread(const gis::FeatureFile& file, const gis::Feature& feature, const Person& person,
              const std::vector<Position>& cells, std::vector<Person>& people);

  Map& map_;
  const gis::Frame& frame_;
  const Scenario& scenario_;
  const PerCell& ground_;
  const std::vector<bool>& uncovered_;
  const Bridges& bridges_;
  std::optional<double> snap_;
  double radius_;
  bool has_added_walls_ = false;
  Warnings& warnings_;
  // Of all files so far.
  double people_on_map_ = 0;
  double people_off_map_ = 0;
  std::optional<std::int64_t> next_index_;
  // Both are made when first needed, and dropped when the map changes.
  std::optional<SnapIndex> index_;
  std::optional<BitGrid> roomy_;
};

}  // namespace wayout::loader
