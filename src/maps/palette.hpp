#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maps/image.hpp"
#include "maps/legend.hpp"

namespace wayout::maps {

/// Reads "#rrggbb" or "#rgb".
[[nodiscard]] std::optional<Pixel> parse_colour(std::string_view text);
/// "#rrggbb"
[[nodiscard]] std::string to_text(Pixel colour);
[[nodiscard]] int squared_distance(Pixel one, Pixel other);
/// The distance in RGB from `colour` to the nearest blend of `one` and `other`.
[[nodiscard]] double distance_to_blend(Pixel colour, Pixel one, Pixel other);

/// The colours of a legend, with black and white.
class Palette {
 public:
  struct Listed {
    Pixel colour;
    Meaning meaning;

    /// Wall or floor. Any other role is a mark, which a blend of other colours must not become.
    [[nodiscard]] bool is_plain() const { return meaning.role <= Role::floor; }
  };

  /// Throws `Error` if `legend` holds something other than colours, or contradicts itself.
  explicit Palette(const Legend& legend);

  [[nodiscard]] const std::vector<Listed>& listed() const { return listed_; }
  /// What a pixel is read as: the nearest colour, unless that is a mark and the pixel may as well
  /// be a blend of other colours. A tie goes to a wall, and then to the colour that was listed
  /// first.
  [[nodiscard]] const Listed& match(Pixel colour) const;
  /// How far `colour` is from every blend of the colours of floor, in levels of grey.
  [[nodiscard]] std::uint8_t ink_of(Pixel colour) const;

 private:
  [[nodiscard]] const Listed& nearest(Pixel colour, bool plain_only) const;
  [[nodiscard]] const Listed& unblended(Pixel colour, const Listed& mark) const;
  Listed* find(Pixel colour);

  std::vector<Listed> listed_;
};

}  // namespace wayout::maps
