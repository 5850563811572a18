#include "base/partner.hpp"

#include <utility>

namespace wayout {
namespace {

// Some hundreds of microseconds.
constexpr int kSpinsBeforeSleep = 20'000;

void spin_once() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#endif
}

}  // namespace

Partner::Partner() : thread_([this] { serve(); }) {}

Partner::~Partner() { announce(State::closed); }

void Partner::run(const std::function<void(std::size_t)>& task) {
  task_ = &task;
  announce(State::offered);
  attempt(0);
  if (State offered = State::offered; state_.compare_exchange_strong(offered, State::idle)) {
    attempt(1);
  } else {
    wait_while(State::taken);
  }
  for (const std::exception_ptr& error : std::exchange(errors_, {}))
    if (error) std::rethrow_exception(error);
}

void Partner::serve() {
  while (wait_while(State::idle) != State::closed)
    if (State offered = State::offered; state_.compare_exchange_strong(offered, State::taken)) {
      attempt(1);
      announce(State::idle);
    }
}

void Partner::attempt(std::size_t index) noexcept {
  try {
    (*task_)(index);
  } catch (...) {
    errors_[index] = std::current_exception();
  }
}

Partner::State Partner::wait_while(State state) {
  for (int spin = 0; spin < kSpinsBeforeSleep && state_ == state; ++spin) spin_once();
  if (state_ == state) {
    std::unique_lock lock(mutex_);
    ++sleepers_;
    changed_.wait(lock, [&] { return state_ != state; });
    --sleepers_;
  }
  return state_;
}

void Partner::announce(State state) {
  state_ = state;
  if (sleepers_ == 0) return;  // One that comes later sees the new state.
  const std::scoped_lock lock(mutex_);
  changed_.notify_all();
}

}  // namespace wayout
