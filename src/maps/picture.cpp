// A floor plan as a picture: a pixel is a cell, and takes the role of a listed colour.

#include <algorithm>

#include "base/text.hpp"
#include "maps/map_builder.hpp"
#include "maps/palette.hpp"
#include "maps/readers.hpp"
#include "maps/thin_lines.hpp"
#include "maps/unlisted_colours.hpp"

namespace wayout::maps {
namespace {

Pixel on_white(Pixel pixel) {
  if (pixel.alpha == 255) return pixel;
  const auto blend = [&](int channel) {
    return static_cast<std::uint8_t>(255 - ((255 - channel) * pixel.alpha + 127) / 255);
  };
  return {blend(pixel.red), blend(pixel.green), blend(pixel.blue)};
}

// Gives pixels their meanings, and notes which listed colours are used.
class Classifier {
 public:
  explicit Classifier(const Palette& palette) : palette_(palette), seen_(palette.listed().size()) {}

  void classify(std::span<const Pixel> pixels, std::span<Meaning> cells,
                std::span<ThinLines::Shade> shades) {
    const Known* known = nullptr;
    for (std::size_t col = 0; col < pixels.size(); ++col) {
      if (known == nullptr || known->pixel != pixels[col]) known = &look_up(pixels[col]);
      cells[col] = known->meaning;
      shades[col] = known->shade;
    }
  }

  void add_warnings(const std::string& name, MapFile& file) const {
    for (const Palette::Listed& listed : palette_.listed()) {
      if (listed.is_plain() || seen_[listed.meaning.colour]) continue;
      const std::string entry = legend_option(listed.meaning.role, to_text(listed.colour));
      file.absent_colours.emplace_back(entry, file.warnings.size());
      file.warnings.push_back(
          fmt::format("{}: no pixel is nearest to {}; check the colour", name, entry));
    }
  }

 private:
  static constexpr int kCacheBits = 12;

  struct Known {
    Pixel pixel;
    Meaning meaning;
    ThinLines::Shade shade;
  };

  // A scan or a JPEG has few runs of one colour, but the same colours come again and again.
  const Known& look_up(Pixel pixel) {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
    constexpr int kLeastHue = 16;
    Known& known = cache_[pixel.bits() * kGoldenRatio >> (32 - kCacheBits)];
    if (known.meaning.role != Role::none && known.pixel == pixel) return known;
    const auto [least, most] = std::minmax({pixel.red, pixel.green, pixel.blue});
    known = {
        pixel, palette_.match(pixel).meaning, {palette_.ink_of(pixel), most - least >= kLeastHue}};
    seen_[known.meaning.colour] = true;
    return known;
  }

  const Palette& palette_;
  std::vector<bool> seen_;
  std::vector<Known> cache_{std::size_t{1} << kCacheBits};
};

}  // namespace

MapFile read_picture(io::Input& input, const Legend& legend) {
  const Palette palette(legend);
  const bool is_lossy = looks_like_jpeg(input.peek(8));
  const std::unique_ptr<Image> image = open_image(input);
  MapBuilder builder(input.name(), image->cols(), MapBuilder::Unit::patch);
  Classifier classifier(palette);
  UnlistedColours unlisted(palette);
  std::vector<Pixel> opaque;
  std::vector<Meaning> cells;
  std::vector<ThinLines::Shade> shades;
  ThinLines lines(builder, is_lossy);
  for (std::int32_t row = 0; row < image->rows(); ++row) {
    const std::span<const Pixel> pixels = image->next_row();
    opaque.resize(pixels.size());
    cells.resize(pixels.size());
    shades.resize(pixels.size());
    std::ranges::transform(pixels, opaque.begin(), [](Pixel pixel) { return on_white(pixel); });
    classifier.classify(opaque, cells, shades);
    unlisted.scan(opaque);
    lines.add_row(cells, shades);
  }
  MapFile file{.format = "image", .warnings = unlisted.warnings(input.name())};
  classifier.add_warnings(input.name(), file);
  if (lines.finish() > 0)
    file.assumed.emplace_back(
        "Pale and thin lines are walls; ⟦legend floor=#RRGGBB⟧ opens those of a colour.");
  Map& map = file.maps.emplace_back(builder.finish());
  // An exit's colour that is mistyped must not open the border.
  const auto is_exit = [](const Palette::Listed& one) { return one.meaning.role == Role::exit; };
  map.rules.no_border = map.border_is_way_out() && std::ranges::any_of(palette.listed(), is_exit);
  return file;
}

}  // namespace wayout::maps
