#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "io/input.hpp"

namespace wayout::maps {

struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  // As one word: the readers compare every pixel with its neighbours.
  [[nodiscard]] std::uint32_t bits() const { return std::bit_cast<std::uint32_t>(*this); }
  friend bool operator==(Pixel one, Pixel other) { return one.bits() == other.bits(); }
};

/// The pixels of a picture file, row by row from the top, at 8 bits a channel.
class Image {
 public:
  /// A kilobyte of PNG can hold millions of pixels, so pictures have a lower limit than maps.
  static constexpr std::int64_t kMaxPixels = std::int64_t{1} << 30;
  static constexpr std::int64_t kMaxSide = std::int64_t{1} << 24;

  Image() = default;
  Image(const Image&) = delete;
  Image& operator=(const Image&) = delete;
  virtual ~Image() = default;

  [[nodiscard]] std::int32_t rows() const { return rows_; }
  [[nodiscard]] std::int32_t cols() const { return cols_; }
  /// Valid until the next call. Throws `Error` if the file is damaged.
  [[nodiscard]] virtual std::span<const Pixel> next_row() = 0;

 protected:
  /// Throws `Error` if the picture is empty or past the limits.
  void set_size(std::int64_t rows, std::int64_t cols, const std::string& file);

 private:
  std::int32_t rows_ = 0;
  std::int32_t cols_ = 0;
};

[[nodiscard]] bool looks_like_png(std::string_view start);
[[nodiscard]] bool looks_like_jpeg(std::string_view start);
[[nodiscard]] bool looks_like_netpbm(std::string_view start);

/// `image` as viewers show it. `exif` begins at its TIFF header, or is empty.
[[nodiscard]] std::unique_ptr<Image> upright(std::unique_ptr<Image> image, std::string_view exif,
                                             const std::string& file);

// Each reads the header. `input` must outlive the image.
[[nodiscard]] std::unique_ptr<Image> open_png(io::Input& input);
[[nodiscard]] std::unique_ptr<Image> open_jpeg(io::Input& input);
[[nodiscard]] std::unique_ptr<Image> open_netpbm(io::Input& input);
/// Any of the three, by content. Throws `Error` for anything else.
[[nodiscard]] std::unique_ptr<Image> open_image(io::Input& input);

}  // namespace wayout::maps
