#include "gis/extent.hpp"

#include <algorithm>
#include <cmath>

namespace wayout::gis {
namespace {

// `measure` gives what one segment adds to a length, or to twice a ring's signed area.
double sum_over(const Feature& feature, const auto& measure) {
  const bool is_area = feature.shape == Feature::Shape::area;
  double size = 0;
  for (const std::vector<Point>& part : feature.parts) {
    double sum = is_area ? measure(part.back(), part.front()) : 0;
    for (std::size_t i = 1; i < part.size(); ++i) sum += measure(part[i - 1], part[i]);
    const bool is_hole = is_area && &part != feature.parts.data();
    size += std::abs(sum) * (is_hole ? -1 : 1);
  }
  return std::max(is_area ? size / 2 : size, 0.0);
}

double measure_of(Offset from, Offset to, bool is_area) {
  return is_area ? (from.down + to.down) * (to.across - from.across)
                 : std::hypot(to.down - from.down, to.across - from.across);
}

}  // namespace

double size_of(const Feature& feature) {
  return sum_over(feature, [&](Point from, Point to) {
    return measure_of({from.y, from.x}, {to.y, to.x}, feature.shape == Feature::Shape::area);
  });
}

// Each segment is cut where it crosses a side's line. A ring whose pieces are then pressed onto the
// frame holds just the area that lay on it.
double share_on(const Frame& frame, const Feature& feature) {
  const bool is_area = feature.shape == Feature::Shape::area;
  const Affine cells = frame.affine();
  const auto pressed = [&](Offset at) {
    return Offset{std::clamp<double>(at.down, 0, frame.rows),
                  std::clamp<double>(at.across, 0, frame.cols)};
  };
  const double whole = sum_over(feature, [&](Point from, Point to) {
    return measure_of(cells.offset_of(from), cells.offset_of(to), is_area);
  });
  const double inside = sum_over(feature, [&](Point first, Point last) {
    const Offset from = cells.offset_of(first);
    const Offset to = cells.offset_of(last);
    const auto at = [&](double share) {
      return Offset{std::lerp(from.down, to.down, share), std::lerp(from.across, to.across, share)};
    };
    std::vector<double> cuts{0, 1};
    for (const auto& [axis, side] :
         {std::pair{&Offset::down, frame.rows}, {&Offset::across, frame.cols}})
      for (const double line : {0, side})
        if (const double share = (line - from.*axis) / (to.*axis - from.*axis);
            share > 0 && share < 1)
          cuts.push_back(share);
    std::ranges::sort(cuts);
    double sum = 0;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const Offset middle = at((cuts[i - 1] + cuts[i]) / 2);
      if (is_area || measure_of(middle, pressed(middle), false) == 0)
        sum += measure_of(pressed(at(cuts[i - 1])), pressed(at(cuts[i])), is_area);
    }
    return sum;
  });
  return std::isnormal(whole) ? std::min(inside / whole, 1.0) : 1;
}

}  // namespace wayout::gis
