#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "render/palette.hpp"

namespace wayout::render {

/// In pixels from the top left corner of a canvas.
struct Point {
  double x = 0;
  double y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// An image to draw on. Shapes gather in a stencil until `paint` colours them all at once, so that
/// their smooth edges do not add up where they overlap. What lies off the canvas is dropped.
class Canvas {
 public:
  Canvas(int width, int height, Colour background);

  /// Paints at once, with sharp edges on the nearest pixels.
  void fill(Point corner, Point size, Colour colour);

  /// A line with round ends.
  void line(Point from, Point to, double width);
  void disc(Point centre, double radius) { line(centre, centre, 2 * radius); }
  /// A convex polygon, given clockwise, and widened by `outline` on every side.
  void polygon(std::span<const Point> corners, double outline = 0);
  /// One pixel, by a share from 0 to 255.
  void cover(int x, int y, std::uint8_t share);
  void paint(Colour colour, double opacity = 1);

  /// The bytes of a PNG file.
  [[nodiscard]] std::string encoded() const;

 private:
  template <typename Depth>
  void stencil(Point least, Point most, Depth depth);
  void blend(std::size_t pixel, Colour colour, double opacity);

  int width_;
  int height_;
  std::vector<std::uint8_t> channels_;
  std::vector<std::uint8_t> stencil_;
  std::vector<std::uint32_t> stencilled_;
};

}  // namespace wayout::render
