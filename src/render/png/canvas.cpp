#include "render/png/canvas.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "wayout/error.hpp"

namespace wayout::render {
namespace {

constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

int pixel_at(double place, int size) {
  return static_cast<int>(std::clamp(std::round(place), 0.0, static_cast<double>(size)));
}

}  // namespace

Canvas::Canvas(int width, int height, Colour background)
    : width_(width),
      height_(height),
      channels_(std::size_t{3} * width * height),
      stencil_(static_cast<std::size_t>(width) * height) {
  fill({}, {static_cast<double>(width), static_cast<double>(height)}, background);
}

void Canvas::blend(std::size_t pixel, Colour colour, double opacity) {
  std::uint8_t* const rgb = &channels_[3 * pixel];
  if (opacity < 1)
    colour = mix(Colour{static_cast<std::uint32_t>(rgb[0] << 16 | rgb[1] << 8 | rgb[2])}, colour,
                 opacity);
  for (int i = 0; i < 3; ++i) rgb[i] = channel(colour, i);
}

void Canvas::fill(Point corner, Point size, Colour colour) {
  const int left = pixel_at(corner.x, width_);
  const int right = pixel_at(corner.x + size.x, width_);
  const int bottom = pixel_at(corner.y + size.y, height_);
  for (int y = pixel_at(corner.y, height_); y < bottom; ++y)
    for (int x = left; x < right; ++x) blend(static_cast<std::size_t>(y) * width_ + x, colour, 1);
}

void Canvas::cover(int x, int y, std::uint8_t share) {
  if (share == 0 || x < 0 || y < 0 || x >= width_ || y >= height_) return;
  const auto pixel = static_cast<std::uint32_t>(y * width_ + x);
  if (stencil_[pixel] == 0) stencilled_.push_back(pixel);
  stencil_[pixel] = std::max(stencil_[pixel], share);
}

// `depth(point)` is how far inside the shape a point lies, and negative outside.
template <typename Depth>
void Canvas::stencil(Point least, Point most, Depth depth) {
  const int left = pixel_at(least.x - 1, width_);
  const int right = pixel_at(most.x + 1, width_);
  const int bottom = pixel_at(most.y + 1, height_);
  for (int y = pixel_at(least.y - 1, height_); y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const double share = std::clamp(depth(Point{x + 0.5, y + 0.5}) + 0.5, 0.0, 1.0);
      cover(x, y, static_cast<std::uint8_t>(255 * share));
    }
  }
}

void Canvas::line(Point from, Point to, double width) {
  const Point along = to - from;
  const double square = std::max(dot(along, along), 1e-12);
  const double radius = width / 2;
  stencil({std::min(from.x, to.x) - radius, std::min(from.y, to.y) - radius},
          {std::max(from.x, to.x) + radius, std::max(from.y, to.y) + radius}, [&](Point point) {
            const double share = std::clamp(dot(point - from, along) / square, 0.0, 1.0);
            const Point away = point - from - along * share;
            return radius - std::sqrt(dot(away, away));
          });
}

void Canvas::polygon(std::span<const Point> corners, double outline) {
  Point least = corners[0];
  Point most = corners[0];
  const auto next = [&](std::size_t i) { return corners[(i + 1) % corners.size()]; };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    least = {std::min(least.x, corners[i].x), std::min(least.y, corners[i].y)};
    most = {std::max(most.x, corners[i].x), std::max(most.y, corners[i].y)};
    if (outline > 0) line(corners[i], next(i), 2 * outline);
  }
  stencil(least, most, [&](Point point) {
    double depth = INFINITY;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point side = next(i) - corners[i];
      const Point inwards = Point{-side.y, side.x} * (1 / std::sqrt(dot(side, side)));
      depth = std::min(depth, dot(point - corners[i], inwards));
    }
    return outline > 0 && depth > -outline / 2 ? 1 : depth;
  });
}

void Canvas::paint(Colour colour, double opacity) {
  for (const std::uint32_t pixel : stencilled_) {
    blend(pixel, colour, opacity * stencil_[pixel] / 255);
    stencil_[pixel] = 0;
  }
  stencilled_.clear();
}

std::string Canvas::encoded() const {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width_;
  image.height = height_;
  image.format = PNG_FORMAT_RGB;
  // It turns row filters off, which do not help with flat colours.
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, channels_.data(), 0, nullptr) == 0)
    throw Error(fmt::format("cannot make the PNG: {}", &image.message[0]), Error::Kind::limit);
  bytes.resize(size);
  return bytes;
}

}  // namespace wayout::render
