// A disc is a stack of chords (Urbach and Wilkinson, 2008). Each row of arrivals is smeared
// sideways, from the width of the shortest chord up to that of the longest, and at each width it
// lowers the two rows that lie at that chord's distance.

#include "site/buffer.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/zeroed_array.hpp"
#include "grid/samples.hpp"

namespace wayout {
namespace {

using field::ProgressMeter;
using field::Terrain;

// By distance in rows, how many columns the disc reaches to either side.
std::vector<std::int64_t> chord_reaches(const Terrain& terrain, double radius, double cell_width,
                                        double cell_height) {
  radius *= 1 + 1e-9;  // a centre right on the circle is within it, however the numbers round
  std::vector<std::int64_t> reaches;
  for (std::int32_t row = 0; row < terrain.rows && row * cell_height <= radius; ++row) {
    const double down = row * cell_height;
    const double across = std::sqrt((radius - down) * (radius + down)) / cell_width;
    reaches.push_back(static_cast<std::int64_t>(std::min<double>(across, terrain.cols - 1)));
  }
  return reaches;
}

// The stretch of one row that the hazard reaches, as the least value within a growing reach.
template <typename Sample>
class SmearedRow {
 public:
  static constexpr Sample kNone = std::numeric_limits<Sample>::infinity();

  SmearedRow(std::span<const Sample> row, std::int64_t longest_reach) {
    const auto burns = [](Sample time) { return time < kNone; };
    const auto first = std::find_if(row.begin(), row.end(), burns);
    if (first == row.end()) return;
    const auto last = std::find_if(row.rbegin(), row.rend(), burns).base();
    first_col_ = first - row.begin();
    length_ = last - first;
    start_ = 2 * longest_reach;
    values_.assign(2 * start_ + length_, kNone);
    std::replace_copy_if(first, last, values_.begin() + start_, std::not_fn(burns), kNone);
  }

  [[nodiscard]] std::int64_t length() const { return length_; }

  // Each pass joins a window with one that overlaps or touches it, so the reach at most doubles.
  void widen_to(std::int64_t reach) {
    for (std::int64_t window = 2 * reach_ + 1; window < 2 * reach + 1;) {
      const std::int64_t growth = std::min(window, 2 * reach + 1 - window);
      start_ -= growth;
      length_ += growth;
      lower(&values_[start_], &values_[start_ + growth], length_);
      window += growth;
    }
    first_col_ -= reach - reach_;
    reach_ = reach;
  }

  void apply_to(std::span<Sample> row) const {
    const std::int64_t begin = std::max<std::int64_t>(first_col_, 0);
    const std::int64_t end = std::min<std::int64_t>(first_col_ + length_, std::ssize(row));
    lower(&row[begin], &values_[start_ + begin - first_col_], end - begin);
  }

 private:
  std::vector<Sample> values_;  // `length_` of them from `start_` on belong to `first_col_` on
  std::int64_t start_ = 0;
  std::int64_t length_ = 0;
  std::int64_t first_col_ = 0;
  std::int64_t reach_ = 0;
};

template <typename Sample>
std::shared_ptr<Sample> buffered(const Terrain& terrain, std::int32_t floor_rows,
                                 const Sample* arrivals, const std::vector<std::int64_t>& reaches,
                                 ProgressMeter& progress) {
  const auto result = std::make_shared<ZeroedArray<Sample>>(terrain.size());
  std::ranges::fill(result->span(), SmearedRow<Sample>::kNone);
  const auto cols = static_cast<std::size_t>(terrain.cols);
  const auto result_row = [&](std::int32_t row) {
    return result->span().subspan(row * cols, cols);
  };
  for (std::int32_t row = 0; row < terrain.rows; ++row) {
    SmearedRow<Sample> smeared({arrivals + row * cols, cols}, reaches.front());
    progress.advance(1, cols + smeared.length() * reaches.size() / 16);
    const std::int32_t on_floor = row % (floor_rows + 1);
    if (smeared.length() == 0 || on_floor == floor_rows) continue;
    for (auto distance = static_cast<std::int32_t>(reaches.size()) - 1; distance >= 0; --distance) {
      smeared.widen_to(reaches[distance]);
      if (distance <= on_floor) smeared.apply_to(result_row(row - distance));
      if (distance < floor_rows - on_floor) smeared.apply_to(result_row(row + distance));
    }
  }
  return {result, result->data()};
}

}  // namespace

OwnedSamples buffered_arrivals(const field::Terrain& terrain, std::int32_t floor_rows,
                               double radius, double cell_width, double cell_height,
                               field::ProgressMeter& progress) {
  progress.begin_stage(terrain.rows);
  if (terrain.arrival.is_constant()) return {terrain.arrival, {}};
  const std::vector<std::int64_t> reaches = chord_reaches(terrain, radius, cell_width, cell_height);
  if (terrain.arrival.floats != nullptr) {
    const auto floats = buffered(terrain, floor_rows, terrain.arrival.floats, reaches, progress);
    return {{.floats = floats.get()}, floats};
  }
  const auto doubles = buffered(terrain, floor_rows, terrain.arrival.doubles, reaches, progress);
  return {{.doubles = doubles.get()}, doubles};
}

}  // namespace wayout
