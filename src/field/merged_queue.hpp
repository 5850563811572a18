#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace wayout::field {

/// A priority queue, least first, in which items that come in order cost O(1). In a search whose
/// steps are equal, nearly all do.
template <typename Item>
class MergedQueue {
 public:
  [[nodiscard]] bool empty() const { return next_ == sorted_.size() && heap_.empty(); }
  void clear() {
    sorted_.clear();
    heap_.clear();
    next_ = 0;
  }

  void push(const Item& item) {
    if (next_ == sorted_.size() || (next_ > kKept && 2 * next_ > sorted_.size())) {
      sorted_.erase(sorted_.begin(), sorted_.begin() + static_cast<std::ptrdiff_t>(next_));
      next_ = 0;
    }
    if (sorted_.empty() || !(item < sorted_.back())) {
      sorted_.push_back(item);
    } else {
      heap_.push_back(item);
      std::push_heap(heap_.begin(), heap_.end(), kAfter);
    }
  }

  [[nodiscard]] const Item& top() const {
    return sorted_is_next() ? sorted_[next_] : heap_.front();
  }

  Item take() {
    if (sorted_is_next()) return sorted_[next_++];
    std::pop_heap(heap_.begin(), heap_.end(), kAfter);
    const Item least = heap_.back();
    heap_.pop_back();
    return least;
  }

 private:
  [[nodiscard]] bool sorted_is_next() const {
    return heap_.empty() || (next_ < sorted_.size() && !(heap_.front() < sorted_[next_]));
  }

  static constexpr std::size_t kKept = 4096;  // taken items that are not worth moving the rest for
  static constexpr auto kAfter = [](const Item& a, const Item& b) { return b < a; };

  std::vector<Item> sorted_;
  std::size_t next_ = 0;
  std::vector<Item> heap_;
};

}  // namespace wayout::field
