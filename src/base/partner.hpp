#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>

#include "base/os.hpp"

namespace wayout {

/// A second thread for pairs of tasks that take microseconds, and so are too short to wake a thread
/// for. It spins between them. If it is slow to come, or cannot be started, the caller does both.
class Partner {
 public:
  Partner();
  Partner(const Partner&) = delete;
  Partner& operator=(const Partner&) = delete;
  ~Partner();

  /// Runs `task(0)` and `task(1)`, at once if it can. Waits for both, then rethrows any error.
  void run(const std::function<void(std::size_t)>& task);

 private:
  enum class State : std::uint8_t { idle, offered, taken, closed };

  void serve();
  void attempt(std::size_t index) noexcept;
  State wait_while(State state);
  void announce(State state);

  std::atomic<State> state_ = State::idle;
  // Not `atomic::wait`: without a futex, as on Windows, GCC 12's can sleep through a change.
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::array<std::exception_ptr, 2> errors_;
  os::HelperThread thread_;  // last, since it uses the others
};

}  // namespace wayout
