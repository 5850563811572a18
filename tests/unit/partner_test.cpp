#include "base/partner.hpp"

#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <random>

namespace wayout {
namespace {

// The pauses are about as long as the spinning, so changes come just as a thread goes to sleep.
TEST(Partner, RunsBothTasksHoweverLongEitherThreadWaits) {
  constexpr int kRounds = 300;
  std::minstd_rand random(1);
  const auto pause = [](std::uint_fast32_t draw) {
    using Clock = std::chrono::steady_clock;
    for (const auto end = Clock::now() + std::chrono::microseconds(draw % 1500);
         Clock::now() < end;) {
    }
  };
  std::array<int, 2> runs{};
  Partner partner;
  for (int round = 1; round <= kRounds; ++round) {
    const std::array draws{random(), random()};
    partner.run([&](std::size_t task) {
      pause(draws.at(task));
      ++runs.at(task);
    });
    ASSERT_EQ(runs, (std::array{round, round}));
    pause(random());
  }
}

}  // namespace
}  // namespace wayout
