#include "crowd/destinations.hpp"

#include <algorithm>

namespace wayout::crowd {

Destinations::Destinations(const Site& site, const TimedModel& model)
    : site_(&site), model_(&model), names_(&site.map().exit_names) {
  for (const auto& [cell, name] : names_->parts) {
    first_named_.emplace(site.exits().at(cell), cell);
    first_cells_.emplace(name, cell);
  }
  first_named_.erase(Patches::kNone);
}

std::span<const ExitNames::Part> Destinations::parts_at(Position cell) const {
  const auto own = [&](Position at) -> std::span<const ExitNames::Part> {
    return std::ranges::equal_range(names_->parts, at, {}, &ExitNames::Part::cell);
  };
  const auto first = first_named_.find(site_->exits().at(cell));
  if (first == first_named_.end()) return {};
  return own(cell).empty() ? own(first->second) : own(cell);
}

std::optional<Destinations::Id> Destinations::shelter_at(Position cell) const {
  if (model_->safe_ground().test(cell)) return std::nullopt;
  for (const auto& [at, name] : parts_at(cell))
    if (name < names_->capacities.size() && names_->capacities[name]) return name;
  return std::nullopt;
}

std::optional<Position> Destinations::named_cell(Position cell) const {
  const std::span<const ExitNames::Part> parts = parts_at(cell);
  return parts.empty() ? std::nullopt : std::optional(first_cells_.at(parts[0].name));
}

bool Destinations::is_named(Position cell, std::string_view name) const {
  return std::ranges::any_of(parts_at(cell), [&](const ExitNames::Part& part) {
    return names_->names.at(part.name) == name;
  });
}

}  // namespace wayout::crowd
