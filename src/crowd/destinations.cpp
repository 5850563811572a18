#include "crowd/destinations.hpp"

#include <algorithm>
#include <iterator>

#include "grid/people.hpp"
#include "site/scenario_check.hpp"

namespace wayout::crowd {

Destinations::Destinations(const Site& site, const TimedModel& model)
    : site_(&site), model_(&model), names_(&site.map().exit_names) {
  for (const auto& [cell, name] : names_->parts) {
    first_named_.emplace(site.exits().at(cell), cell);
    first_cells_.emplace(name, cell);
  }
  first_named_.erase(Patches::kNone);
  if (!site.scenario().flow || !site.scenario().safe_ground) return;
  ground_ = Patches(model.safe_ground());
  const CellSize cell(*georeference_of(site.map(), site.scenario()));
  const auto everybody = static_cast<double>(head_count(site.map()));
  for (Patches::Id patch = 0; patch < ground_.size(); ++patch) {
    const auto cells = static_cast<double>(ground_.cells(patch).size());
    if (const double room = cells * cell.width * cell.height * kJamDensity; room < everybody)
      room_on_ground_[first_ground_ + patch] = static_cast<std::int64_t>(room);
  }
}

std::int64_t Destinations::capacity(Id shelter) const {
  return shelter < first_ground_ ? *names_->capacities[shelter] : room_on_ground_.at(shelter);
}

std::vector<Position> Destinations::small_ground() const {
  std::vector<Position> cells;
  for (const auto& [shelter, room] : room_on_ground_)
    std::ranges::copy(ground_.cells(shelter - first_ground_), std::back_inserter(cells));
  return cells;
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
  if (model_->safe_ground().test(cell)) {
    if (room_on_ground_.empty()) return std::nullopt;
    const Id shelter = first_ground_ + ground_.at(cell);
    return room_on_ground_.contains(shelter) ? std::optional(shelter) : std::nullopt;
  }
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
