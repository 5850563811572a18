#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "site/site.hpp"

namespace wayout::crowd {

/// The exits that have a name or a capacity, by their place in `ExitNames::names`. After them come
/// the patches of safe ground, which hold as many as a queue does.
class Destinations {
 public:
  using Id = std::uint32_t;

  Destinations(const Site& site, const TimedModel& model);

  /// The one at `cell`, if it has a capacity.
  [[nodiscard]] std::optional<Id> shelter_at(Position cell) const;
  [[nodiscard]] std::int64_t capacity(Id shelter) const;
  /// Those of the patches of safe ground that have no room for everybody.
  [[nodiscard]] std::vector<Position> small_ground() const;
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
  Id first_ground_ = static_cast<Id>(names_->names.size());
  Patches ground_;
  std::map<Id, std::int64_t> room_on_ground_;
};

}  // namespace wayout::crowd
