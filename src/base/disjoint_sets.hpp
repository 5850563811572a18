#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace wayout {

/// Union-find. A set is named by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size = 0) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(parent_.size()); }
  std::uint32_t add() { return parent_.emplace_back(size()); }
  std::uint32_t find(std::uint32_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }
  /// Whether the two were apart.
  bool unite(std::uint32_t one, std::uint32_t other) {
    one = find(one);
    other = find(other);
    parent_[std::max(one, other)] = std::min(one, other);
    return one != other;
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace wayout
