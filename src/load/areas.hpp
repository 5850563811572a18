#pragma once

// The cells that an edit names: a rectangle, on any floor, or a mask.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "options/settings.hpp"
#include "wayout/map.hpp"

namespace wayout::loader {

class Area {
 public:
  /// Throws an `Error` that names `option` and the nearest floor, unless all of it is on `map`.
  Area(const Map& map, std::string_view option, const Value& value, std::int32_t floor = 0);

  /// The option that asks for it, for a message.
  [[nodiscard]] std::string request() const;
  [[nodiscard]] Position first() const { return box_.first; }
  [[nodiscard]] bool is_empty() const { return marked_ && marked_->empty(); }
  [[nodiscard]] bool is_one_cell() const { return box_.first == box_.last; }
  /// In reading order.
  void for_each(const std::function<void(Position)>& visit) const;

 private:
  void take_rectangle(std::int32_t floor, Rectangle corners);
  void take_mask(const Raster& mask);

  const Map* map_;
  std::string_view option_;
  std::int32_t floor_ = 0;
  Rectangle given_{};  ///< On its floor.
  Rectangle box_{};    ///< On the map, from the top left.
  std::optional<std::vector<Position>> marked_;
};

/// One for each place that names any cell.
[[nodiscard]] std::vector<Area> areas_of(const Map& map, const Inputs& places);

/// "the nearest floor cell is 3,4"
[[nodiscard]] std::string nearest_floor_advice(const Map& map, Position target);

}  // namespace wayout::loader
