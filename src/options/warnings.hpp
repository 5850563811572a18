#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace wayout {

/// The warnings of one result, each once.
class Warnings {
 public:
  using Listener = std::function<void(const std::string&)>;

  explicit Warnings(Listener listener = {}, std::vector<std::string> told = {})
      : listener_(std::move(listener)), all_(std::move(told)) {}

  void add(std::string warning) {
    if (std::ranges::find(all_, warning) != all_.end()) return;
    if (listener_) listener_(warning);
    all_.push_back(std::move(warning));
  }
  void add(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) add(warning);
  }

  [[nodiscard]] const std::vector<std::string>& all() const { return all_; }

 private:
  Listener listener_;
  std::vector<std::string> all_;
};

}  // namespace wayout
