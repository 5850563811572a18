#include "base/simd.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <type_traits>
#include <vector>

#include "grid/samples.hpp"

namespace wayout {
namespace {

// Otherwise the other tests would pass on plain code alone.
TEST(Simd, UsesTheVectorsOfThisCpu) {
  EXPECT_NE(simd::targets().front(), HWY_SCALAR);
  EXPECT_NE(simd::targets().front(), HWY_EMU128);
}

template <typename Sample>
void expect_found_at_every_place(Sample low) {
  constexpr std::size_t kCount = 150;
  for (std::size_t place = 0; place < kCount; ++place) {
    std::vector<Sample> values(kCount, 2);
    values[place] = low;
    Samples samples;
    if constexpr (std::is_same_v<Sample, float>)
      samples.floats = values.data();
    else
      samples.doubles = values.data();
    EXPECT_EQ(find_not_above(samples, place / 3, kCount, 1), place);
    EXPECT_EQ(find_not_above(samples, place + 1, kCount, 1), kCount);
  }
}

TEST(Simd, FindsALowOrMissingSampleAtEveryPlace) {
  for (const std::int64_t target : simd::targets()) {
    simd::force(target);
    for (const float low : {1.0F, -1.0F, NAN}) {
      expect_found_at_every_place<float>(low);
      expect_found_at_every_place<double>(low);
    }
  }
  simd::force(0);
}

}  // namespace
}  // namespace wayout
