#pragma once

#include <memory>
#include <mutex>

namespace wayout {

/// A value that is derived from its owner when it is first asked for, on any thread.
/// A copy starts empty, since its owner may be about to change.
template <typename T>
class Cached {
 public:
  Cached() = default;
  Cached(const Cached& /*other*/) {}
  Cached(Cached&& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): forgetting is always safe
  Cached& operator=(const Cached& /*other*/) noexcept {
    reset();
    return *this;
  }
  ~Cached() = default;

  template <typename... Arguments>
  [[nodiscard]] const T& get(Arguments&&... arguments) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_ = std::make_shared<T>(arguments...);
    return *value_;
  }

  /// For whoever changes the owner, and so has it to themselves.
  void reset() { value_.reset(); }

 private:
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const T> value_;  // shared, so that T may be incomplete in the owner
};

}  // namespace wayout
