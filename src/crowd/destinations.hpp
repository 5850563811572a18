#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "site/site.hpp"

namespace wayout::crowd {

/// The exits that have a name or a capacity, by their place in `ExitNames::names`.
class Destinations {
 public:
  using Id = std::uint32_t;

  Destinations(const Site& site, const TimedModel& model);

  /// The one at `cell`, if it has a capacity. Safe ground has room for all.
  [[nodiscard]] std::optional<Id> shelter_at(Position cell) const;
  [[nodiscard]] std::int64_t capacity(Id shelter) const { return *names_->capacities[shelter]; }
  /// The first cell that has the name which holds at `cell`, if any does.
  [[nodiscard]] std::optional<Position> named_cell(Position cell) const;
  [[nodiscard]] bool is_named(Position cell, std::string_view name) const;

 private:
  [[nodiscard]] std::span<const ExitNames::Part> parts_at(Position cell) const;

  const Site* site_;
  const TimedModel* model_;
  const ExitNames* names_;
  std::map<Patches::Id, Position> first_named_;
  std::map<Id, Position> first_cells_;
};

}  // namespace wayout::crowd
