#include "site/site.hpp"

#include <utility>

#include "grid/layers.hpp"

namespace wayout {

Site::Site(std::shared_ptr<const Map> drawn, std::shared_ptr<const Map> walkable, Scenario scenario)
    : drawn_(std::move(drawn)), walkable_(std::move(walkable)), scenario_(std::move(scenario)) {}

Site::Site(const Map& map, Scenario scenario)
    : drawn_(std::shared_ptr<void>(), &map), walkable_(drawn_), scenario_(std::move(scenario)) {}

Site::Site(const Site& site, std::vector<Person> people)
    : drawn_(site.drawn_), scenario_(site.scenario_), parent_(&site) {
  Map map = site.map();
  map.remove_people();
  map.add_people(std::move(people));
  walkable_ = std::make_shared<const Map>(std::move(map));
}

const Patches& Site::exits() const { return exits_.get(Layers::of(drawn()).exits); }

}  // namespace wayout
