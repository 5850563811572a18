#pragma once

#include "gis/features.hpp"

namespace wayout::loader {

/// Some of a file's features, for a warning.
struct Tally {
  std::int64_t count = 0;
  const gis::Feature* first = nullptr;

  void add(const gis::Feature& feature, std::int64_t weight = 1) {
    count += weight;
    if (first == nullptr) first = &feature;
  }
};

}  // namespace wayout::loader
