// A floor plan as a picture: a pixel is a cell, and takes the role of a listed colour.

#include <algorithm>

#include "base/text.hpp"
#include "maps/map_builder.hpp"
#include "maps/palette.hpp"
#include "maps/readers.hpp"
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

  void classify(std::span<const Pixel> pixels, std::span<Meaning> cells) {
    for (std::size_t col = 0; col < pixels.size(); ++col)
      cells[col] =
          col > 0 && pixels[col] == pixels[col - 1] ? cells[col - 1] : look_up(pixels[col]);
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

  // A scan or a JPEG has few runs of one colour, but the same colours come again and again.
  Meaning look_up(Pixel pixel) {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
    auto& [known, meaning] = cache_[pixel.bits() * kGoldenRatio >> (32 - kCacheBits)];
    if (meaning.role != Role::none && known == pixel) return meaning;
    known = pixel;
    meaning = palette_.match(pixel).meaning;
    seen_[meaning.colour] = true;
    return meaning;
  }

  const Palette& palette_;
  std::vector<bool> seen_;
  std::vector<Palette::Listed> cache_{std::size_t{1} << kCacheBits};
};

}  // namespace

MapFile read_picture(io::Input& input, const Legend& legend) {
  const Palette palette(legend);
  const std::unique_ptr<Image> image = open_image(input);
  MapBuilder builder(input.name(), image->cols(), MapBuilder::Unit::patch);
  Classifier classifier(palette);
  UnlistedColours unlisted(palette);
  std::vector<Pixel> opaque;
  std::vector<Meaning> cells;
  for (std::int32_t row = 0; row < image->rows(); ++row) {
    const std::span<const Pixel> pixels = image->next_row();
    opaque.resize(pixels.size());
    cells.resize(pixels.size());
    std::ranges::transform(pixels, opaque.begin(), [](Pixel pixel) { return on_white(pixel); });
    classifier.classify(opaque, cells);
    unlisted.scan(opaque);
    builder.add_row(cells);
  }
  MapFile file{.format = "image", .warnings = unlisted.warnings(input.name())};
  classifier.add_warnings(input.name(), file);
  file.maps.push_back(builder.finish());
  return file;
}

}  // namespace wayout::maps
