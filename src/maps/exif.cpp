// Turns a picture as its EXIF data tell a viewer to (CIPA DC-008, the tag Orientation).

#include <utility>
#include <vector>

#include "maps/image.hpp"

namespace wayout::maps {
namespace {

// From 1 to 8. `tiff` is a TIFF header, with a directory of 12 bytes an entry.
std::uint32_t orientation_in(std::string_view tiff) {
  constexpr std::uint32_t kOrientation = 0x112;
  const auto number = [tiff](std::uint64_t at, std::size_t size) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= tiff.size(); ++i)
      value =
          value << 8 | static_cast<std::uint8_t>(tiff[tiff[0] == 'M' ? at + i : at + size - 1 - i]);
    return value;
  };
  const std::uint64_t directory = number(4, 4);
  for (std::uint64_t entry = 0; entry < number(directory, 2); ++entry)
    if (const std::uint64_t at = directory + 2 + 12 * entry; number(at, 2) == kOrientation)
      return number(at + 8, 2);
  return 1;
}

class TurnedImage final : public Image {
 public:
  TurnedImage(Image& stored, std::uint32_t orientation, const std::string& file)
      : transposes_(orientation > 4),
        mirrors_rows_(orientation == 3 || orientation == 4 || orientation > 6),
        mirrors_cols_(orientation % 4 > 1) {
    set_size(transposes_ ? stored.cols() : stored.rows(),
             transposes_ ? stored.rows() : stored.cols(), file);
    // It grows with the rows that are really there.
    for (std::int32_t row = 0; row < stored.rows(); ++row) {
      const std::span<const Pixel> pixels = stored.next_row();
      stored_.emplace_back(pixels.begin(), pixels.end());
    }
    pixels_.resize(cols());
  }

  std::span<const Pixel> next_row() override {
    const std::int32_t row = mirrors_rows_ ? rows() - 1 - next_ : next_;
    for (std::int32_t col = 0; col < cols(); ++col)
      pixels_[mirrors_cols_ ? cols() - 1 - col : col] =
          transposes_ ? stored_[col][row] : stored_[row][col];
    ++next_;
    return pixels_;
  }

 private:
  bool transposes_;
  bool mirrors_rows_;
  bool mirrors_cols_;
  std::vector<std::vector<Pixel>> stored_;
  std::vector<Pixel> pixels_;
  std::int32_t next_ = 0;
};

}  // namespace

std::unique_ptr<Image> upright(std::unique_ptr<Image> image, std::string_view exif,
                               const std::string& file) {
  const std::uint32_t orientation = orientation_in(exif);
  if (orientation < 2 || orientation > 8) return image;
  return std::make_unique<TurnedImage>(*image, orientation, file);
}

}  // namespace wayout::maps
