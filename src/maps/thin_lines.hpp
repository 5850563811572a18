#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "maps/map_builder.hpp"

namespace wayout::maps {

/// Makes walls of the lines that are too pale or too thin for any pixel to be nearest to a wall's
/// colour. A line has paler floor on both sides, which shading and a wall's soft edge have not.
/// It holds a few rows at a time.
class ThinLines {
 public:
  struct Shade {
    std::uint8_t ink = 0;    ///< How far a pixel is from the floor's colours, in levels of grey.
    bool is_tinted = false;  ///< It may be the soft edge of a coloured mark.
  };

  /// A JPEG `is_lossy`, and has faint echoes beside every edge.
  ThinLines(MapBuilder& builder, bool is_lossy) : builder_(builder), is_lossy_(is_lossy) {}

  void add_row(std::span<const Meaning> cells, std::span<const Shade> shades);
  /// Passes the last rows on. Returns how many pixels became wall.
  std::int64_t finish();

 private:
  struct Row {
    std::vector<Meaning> cells;
    std::vector<Shade> shades;
    std::vector<bool> is_line;
    int grain = 0;
  };

  [[nodiscard]] bool contains(Position cell) const;
  [[nodiscard]] const Row& row_at(std::int32_t row) const { return rows_[row - first_]; }
  /// -1 on a mark or a solid wall.
  [[nodiscard]] int ink_at(Position cell) const;
  template <typename Test>
  [[nodiscard]] bool any_around(Position cell, Test test) const;
  [[nodiscard]] bool is_ridge(Position cell, Position step) const;
  [[nodiscard]] bool leads_to_line(Position cell, Position step) const;
  void find_lines(std::int32_t row);
  void pass_on(std::int32_t row);
  void advance(std::int32_t newest);

  MapBuilder& builder_;
  bool is_lossy_;
  std::deque<Row> rows_;
  std::int32_t first_ = 0;  ///< The number of the first of `rows_`.
  std::int32_t count_ = 0;  ///< Of all rows so far.
  int least_ink_ = 0;       ///< That a line has over its paper, in the row at hand.
  std::int64_t walls_ = 0;
};

}  // namespace wayout::maps
