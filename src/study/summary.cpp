#include "study/summary.hpp"

#include <algorithm>
#include <limits>

namespace wayout::study {

void tally(std::span<const double> deadlines, MarginSummary& summary) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  MarginSummary sum = summary;  // a copy stays in registers
  if (sum.cut_off == 0) sum.first_cut_off = kInfinity;
  for (const double deadline : deadlines) {
    if (deadline == kInfinity) {
      ++sum.never_cut_off;
    } else if (deadline > 0) {
      ++sum.cut_off;
      sum.first_cut_off = std::min(sum.first_cut_off, deadline);
      sum.last_cut_off = std::max(sum.last_cut_off, deadline);
    } else if (deadline > -kInfinity) {
      ++sum.too_late;
    } else if (deadline == -kInfinity) {
      ++sum.walled_in;
    }
  }
  if (sum.cut_off == 0) sum.first_cut_off = 0;
  summary = sum;
}

}  // namespace wayout::study
