#pragma once

#include <cstdint>
#include <functional>

namespace wayout {

/// How far a long call has come.
struct Progress {
  double fraction = 0;           ///< Of the cells, for fire and margin.
  std::int64_t cost = 0;         ///< Of the best plan so far, for doors.
  std::int64_t lower_bound = 0;  ///< For doors.
};

/// What a solver may use. Both callbacks run on the calling thread.
struct Limits {
  double seconds = 60;                                  ///< For doors and for balancing.
  std::uint64_t memory_bytes = std::uint64_t{3} << 30;  ///< For doors and for balancing.
  unsigned threads = 0;                                 ///< 0: as many as help.
  std::function<bool()> should_stop{};                  ///< Asked many times a second.
  std::function<void(const Progress&)> on_progress{};
};

}  // namespace wayout
