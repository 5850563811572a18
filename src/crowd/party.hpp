#pragma once

#include <cstdint>
#include <optional>

#include "wayout/route.hpp"

namespace wayout::crowd {

/// Some or all of the people that one `Person` stands for, who take one route.
struct Party {
  std::size_t person = 0;
  std::int64_t count = 0;
  /// As it is without queues. Only those who are walled in have no route: the lost keep their
  /// places, and those with no room go as far as the exit that is full.
  Status status = Status::walled_in;
  Route route{};
  /// What the search for the route found, which allows for other routes too.
  double deadline = -HUGE_VAL;
  std::optional<Position> deadline_cell{};
};

}  // namespace wayout::crowd
