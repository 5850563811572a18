#pragma once

// The one grid that a map and its rasters come onto.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gis/crs.hpp"
#include "gis/frame.hpp"
#include "gis/resample.hpp"
#include "gis/resampling.hpp"
#include "wayout/raster.hpp"

namespace wayout::gis {

/// A map with coordinates is the grid. Rasters that line up are the grid, as they are. Otherwise
/// the grid has the finest raster's cells, and covers the area that all share.
class WorkingGrid {
 public:
  /// How far apart, in cells, the corners of grids that line up may lie. Programs round origins
  /// differently.
  static constexpr double kTolerance = 0.05;

  struct Input {
    Frame frame;
    Resampling rule;
  };

  struct Settings {
    std::optional<Crs> stated{};         ///< The user's word for the inputs that have no system.
    bool has_features = false;           ///< There are vector files, which `stated` may be for.
    bool trust_tiny_cells = false;       ///< Cells of no known system are never degrees.
    std::optional<double> resolution{};  ///< In metres.
    bool has_cell_size = false;          ///< The user says how large a cell is, whatever its scale.
  };

  /// There must be a map or a raster. Throws `Error` if they share no area, or if one without
  /// coordinates differs in size.
  WorkingGrid(const std::optional<Frame>& map, std::vector<Input> rasters, Settings settings);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// As in `Result::grid_notes`.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// Whether both inputs come onto the grid in the same way.
  [[nodiscard]] bool lie_alike(std::size_t input, std::size_t other) const {
    return layout_of_[input] == layout_of_[other];
  }
  [[nodiscard]] bool resamples() const { return !notes_.empty(); }
  /// The part of an input that the grid needs, if that is much less than all.
  [[nodiscard]] const std::optional<Window>& window(std::size_t input) const {
    return layouts_[layout_of_[input]].window;
  }
  /// `raster`, which lies as the input of that index or its window does, on the grid.
  [[nodiscard]] Resampled fit(Raster raster, std::size_t input) const;

 private:
  /// The inputs that have the same cells in the same system.
  struct Layout {
    Frame frame;
    bool reprojects = false;
    bool resamples = false;
    std::optional<Window> window{};
  };

  void label(const std::optional<Frame>& map);
  void apply_stated(std::span<Frame* const> bare, std::span<Frame* const> labelled,
                    bool must_agree) const;
  [[nodiscard]] bool can_keep(const Frame& frame, bool has_map) const;
  void require_cells_of(const Frame& map) const;
  void keep_map();
  void check_degrees(const Frame& frame, bool warn);
  [[nodiscard]] bool reprojects(const Frame& frame, const Frame& model);
  [[nodiscard]] bool adopt(const Frame& model);
  void make_grid();
  [[nodiscard]] Frame finest_cells();
  void describe();
  void choose_window(Layout& layout) const;

  Settings settings_;
  std::vector<Layout> layouts_;
  std::vector<std::size_t> layout_of_;
  std::vector<Resampling> rules_;
  std::vector<std::string> names_;
  Frame frame_;
  std::vector<std::string> notes_;
  std::vector<std::string> warnings_;
};

}  // namespace wayout::gis
