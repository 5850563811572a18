#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/lines.hpp"

namespace wayout::crowd {

/// When everybody passes each opening. People pass in the order in which they would have come to
/// it, a headway apart, and only if the line beyond has room.
struct Queues {
  /// O(log people) for each passage.
  Queues(const Site& site, std::span<const Party> parties, const Lines& lines,
         ProgressMeter& progress);

  /// What became of one line. A person's rank is how many passed it before them.
  struct Record {
    std::vector<double> times{};          ///< By rank.
    std::vector<std::uint32_t> places{};  ///< By rank: the farthest back that they stood, or 0.
    double longest_wait = 0;
    double total_wait = 0;
  };

  /// Of a party's `member`, at the leg with this place in `Lines::legs`.
  [[nodiscard]] std::uint32_t rank(std::size_t leg, std::int64_t member) const {
    return ranks[first_ranks[leg] + member];
  }

  std::vector<Record> records;  ///< By line.
  std::vector<std::uint32_t> ranks;
  std::vector<std::size_t> first_ranks;
};

}  // namespace wayout::crowd
