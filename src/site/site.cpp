#include "site/site.hpp"

#include <utility>

#include "grid/door_layer.hpp"
#include "grid/layers.hpp"

namespace wayout {

Site::Site(std::shared_ptr<const Map> drawn, std::shared_ptr<const Map> walkable, Scenario scenario)
    : drawn_(std::move(drawn)), walkable_(std::move(walkable)), scenario_(std::move(scenario)) {}

Site::Site(const Map& map, Scenario scenario)
    : drawn_(std::shared_ptr<void>(), &map), walkable_(drawn_), scenario_(std::move(scenario)) {}

Site::Site(const Site& site, Variant variant, ProgressMeter& progress) : scenario_(site.scenario_) {
  const auto changed = [&](const Map& original, std::vector<Person> people) {
    Map map = original;
    map.rules.no_border = variant.has_only_exits || !map.border_is_way_out();
    for (const Position cell : variant.closed_exits)
      if (map.at(cell) == Cell::exit) map.set(cell, Cell::floor);
    for (const Position cell : variant.walls) map.set(cell, Cell::wall);
    if (!variant.walls.empty()) repair_door_layer(map);
    map.remove_people();
    map.add_people(std::move(people));
    return std::make_shared<const Map>(std::move(map));
  };
  walkable_ = changed(site.map(), std::move(variant.people));
  drawn_ = site.drawn_ == site.walkable_ ? walkable_ : changed(site.drawn(), {});
  variant_.emplace(site.model(progress), *walkable_, variant.speed, variant.closed_exits,
                   variant.has_only_exits);
}

const Openings& Site::openings(ProgressMeter& progress) const {
  return openings_.get(drawn(), scenario_, model(progress), map().people());
}

const Patches& Site::exits() const { return exits_.get(Layers::of(drawn()).exits); }

}  // namespace wayout
