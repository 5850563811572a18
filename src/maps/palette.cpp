#include "maps/palette.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>
#include <span>
#include <tuple>

#include "base/text.hpp"
#include "wayout/error.hpp"

namespace wayout::maps {
namespace {

constexpr std::size_t kMostColours = 256;
// Squared. A pixel this near to a listed colour is that colour, rounded by some program.
constexpr int kRounding = 3 * 3 * 3;
// How far compression moves a blend off the line between its two colours.
constexpr double kNoise = 8;
// The share of a mark's tint that a pixel needs. Under a half, as users name colours by eye.
constexpr double kLeastTint = 0.4;

// Within 45° around the axis of greys, or one has no hue.
bool have_like_hue(Pixel one, Pixel other) {
  const auto chroma = [](Pixel pixel) {
    return std::complex(pixel.red - (pixel.green + pixel.blue) / 2.0,
                        (pixel.green - pixel.blue) * std::numbers::sqrt3 / 2);
  };
  return std::abs(chroma(other)) < 2 * kNoise ||
         std::abs(std::arg(chroma(one) / chroma(other))) < std::numbers::pi / 4;
}

// One colour, or several with commas between them.
std::vector<Pixel> parse_colours(std::string_view text, std::string_view flag) {
  std::vector<Pixel> colours;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t comma = std::min(text.find(',', from), text.size());
    const std::optional<Pixel> colour = parse_colour(text.substr(from, comma - from));
    if (!colour)
      throw Error(
          fmt::format("{} names '{}', but this map is a picture; give a colour such as "
                      "#00ff00",
                      flag, text));
    colours.push_back(*colour);
    from = comma + 1;
  }
  return colours;
}

}  // namespace

std::optional<Pixel> parse_colour(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return std::nullopt;
  std::uint32_t code = 0;
  const char* const last = text.data() + text.size();
  if (std::from_chars(text.data() + 1, last, code, 16).ptr != last) return std::nullopt;
  const auto channel = [&](int from_right) {
    return static_cast<std::uint8_t>(text.size() == 4 ? (code >> 4 * from_right & 0xF) * 0x11
                                                      : code >> 8 * from_right);
  };
  return Pixel{channel(2), channel(1), channel(0)};
}

std::string to_text(Pixel colour) {
  return fmt::format("#{:06x}", colour.red << 16 | colour.green << 8 | colour.blue);
}

int squared_distance(Pixel one, Pixel other) {
  const auto square = [](int difference) { return difference * difference; };
  return square(one.red - other.red) + square(one.green - other.green) +
         square(one.blue - other.blue);
}

double distance_to_blend(Pixel colour, Pixel one, Pixel other) {
  const double to_one = squared_distance(colour, one);
  const double to_other = squared_distance(colour, other);
  const double span = squared_distance(one, other);
  if (to_other >= to_one + span || to_one >= to_other + span)
    return std::sqrt(std::min(to_one, to_other));
  const double along = (to_one + span - to_other) / 2;
  return std::sqrt(std::max(to_one - along * along / span, 0.0));
}

Palette::Palette(const Legend& legend) {
  for (const auto& [role, value] : legend.entries)
    for (const Pixel colour : parse_colours(value, "⟦legend⟧")) {
      const Listed* const known = find(colour);
      if (known == nullptr)
        listed_.push_back({colour, {role}});
      else if (known->meaning.role != role)
        refuse_two_roles(to_text(colour), known->meaning.role, role);
      if (listed_.size() > kMostColours)
        throw Error(
            fmt::format("⟦legend⟧ lists more than {} colours; a pixel takes the nearest, so "
                        "list only the main ones",
                        grouped(kMostColours)));
    }
  for (const Listed& usual : {Listed{{0, 0, 0}, {Role::wall}}, {{255, 255, 255}, {Role::floor}}})
    if (find(usual.colour) == nullptr) listed_.push_back(usual);
  std::uint16_t place = 0;
  for (Listed& one : listed_) one.meaning.colour = place++;

  for (const auto& [value, cost] : legend.prices)
    for (const Pixel colour : parse_colours(value, "⟦door_cost⟧")) {
      Listed* const door = find(colour);
      if (door == nullptr || door->meaning.role != Role::door) refuse_cost(to_text(colour));
      door->meaning.cost = cost;
    }
}

const Palette::Listed& Palette::match(Pixel colour) const {
  const Listed& best = nearest(colour, false);
  if (best.is_plain() || squared_distance(best.colour, colour) <= kRounding) return best;
  // A colour that the legend lacks must not become a way out just by being nearest to one.
  const Listed& found = unblended(colour, best);
  return found.meaning.role == Role::exit && !have_like_hue(colour, found.colour)
             ? nearest(colour, true)
             : found;
}

std::uint8_t Palette::ink_of(Pixel colour) const {
  double least = 255 * std::numbers::sqrt3;
  for (const Listed& one : listed_)
    for (const Listed& other :
         one.meaning.role == Role::floor ? listed_ : std::span<const Listed>())
      if (other.meaning.role == Role::floor)
        least = std::min(least, distance_to_blend(colour, one.colour, other.colour));
  return static_cast<std::uint8_t>(std::lround(least / std::numbers::sqrt3));
}

const Palette::Listed& Palette::nearest(Pixel colour, bool plain_only) const {
  return *std::ranges::min_element(listed_, {}, [&](const Listed& one) {
    return std::tuple(plain_only && !one.is_plain(), squared_distance(one.colour, colour),
                      one.meaning.role != Role::wall);
  });
}

// Three things may explain `colour`: the soft edge of a wall, that of another mark, or that of
// `mark` itself. Only the last makes it `mark`. A colour's tint is its distance from the first.
const Palette::Listed& Palette::unblended(Pixel colour, const Listed& mark) const {
  constexpr double kFar = std::numeric_limits<double>::infinity();
  double as_plain = kFar;
  double full_tint = kFar;
  double as_own = kFar;
  double as_other = kFar;
  const Listed* other = nullptr;
  for (const Listed& ground : listed_) {
    if (!ground.is_plain()) continue;
    for (const Listed& ink : listed_) {
      const double distance = distance_to_blend(colour, ground.colour, ink.colour);
      if (ink.is_plain()) {
        as_plain = std::min(as_plain, distance);
        full_tint = std::min(full_tint, distance_to_blend(mark.colour, ground.colour, ink.colour));
      } else if (&ink == &mark) {
        as_own = std::min(as_own, distance);
      } else if (distance < as_other) {
        as_other = distance;
        const bool mostly_ink =
            squared_distance(colour, ink.colour) < squared_distance(colour, ground.colour);
        other = mostly_ink ? &ink : &ground;
      }
    }
  }
  if (other != nullptr && as_other + kNoise < as_plain && as_other <= as_own + kNoise)
    return *other;
  const bool is_dull =
      std::min(as_plain, full_tint) <= 2 * kNoise || as_plain <= kLeastTint * full_tint;
  const bool has_other_hue = as_own > 1.5 * as_plain;
  return is_dull || has_other_hue ? nearest(colour, true) : mark;
}

Palette::Listed* Palette::find(Pixel colour) {
  const auto found = std::ranges::find(listed_, colour, &Listed::colour);
  return found == listed_.end() ? nullptr : &*found;
}

}  // namespace wayout::maps
