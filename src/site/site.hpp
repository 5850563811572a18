#pragma once

#include <memory>
#include <vector>

#include "base/cached.hpp"
#include "site/openings.hpp"
#include "site/timed_model.hpp"

namespace wayout {

/// The prepared problem, which every solver takes. It never changes, and threads may share it.
/// Each part that costs a pass over the map is worked out once, when it is first read, since the
/// bit-parallel searches need none of them.
class Site {
 public:
  Site(std::shared_ptr<const Map> drawn, std::shared_ptr<const Map> walkable, Scenario scenario);
  /// `map` must outlive the site.
  Site(const Map& map, Scenario scenario);
  /// `site` with only these people, and its model. It must outlive this one.
  Site(const Site& site, std::vector<Person> people);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  /// With the walls as they really stand.
  [[nodiscard]] const Map& drawn() const { return *drawn_; }
  /// As it can be walked: `drawn()`, unless a radius has thickened the walls.
  [[nodiscard]] const Map& map() const { return *walkable_; }
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }

  /// The clock, the step costs and the hazard's arrival, for a scenario that has passed
  /// `check_scenario`. The first call takes `TimedModel::stages` of `progress`.
  [[nodiscard]] const TimedModel& model(ProgressMeter& progress) const {
    return parent_ != nullptr ? parent_->model(progress) : model_.get(map(), scenario_, progress);
  }
  // Both are as drawn.
  [[nodiscard]] const Patches& exits() const;
  [[nodiscard]] const Openings& openings() const { return openings_.get(drawn(), exits()); }

 private:
  std::shared_ptr<const Map> drawn_;
  std::shared_ptr<const Map> walkable_;
  Scenario scenario_;
  const Site* parent_ = nullptr;
  Cached<TimedModel> model_;
  Cached<Patches> exits_;
  Cached<Openings> openings_;
};

}  // namespace wayout
