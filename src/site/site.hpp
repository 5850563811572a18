#pragma once

#include <memory>
#include <vector>

#include "base/cached.hpp"
#include "site/openings.hpp"
#include "site/timed_model.hpp"

namespace wayout {

/// How a site differs for some of its people. The hazard stays as it is.
struct Variant {
  std::vector<Person> people{};  ///< None of them is on one of `walls`.
  std::span<const Position> walls{};
  std::span<const Position> closed_exits{};  ///< These are floor, and no safe ground.
  bool has_only_exits = false;               ///< Neither the border nor safe ground is a way out.
  std::optional<double> speed{};             ///< As a `Person::speed`, for all.
};

/// The prepared problem, which every solver takes. It never changes, and threads may share it.
/// Each part that costs a pass over the map is worked out once, when it is first read, since the
/// bit-parallel searches need none of them.
class Site {
 public:
  Site(std::shared_ptr<const Map> drawn, std::shared_ptr<const Map> walkable, Scenario scenario);
  /// `map` must outlive the site.
  Site(const Map& map, Scenario scenario);
  /// `site` must outlive this one, which shares its model. `progress` is as for `model`.
  Site(const Site& site, Variant variant, ProgressMeter& progress);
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
    return variant_ ? *variant_ : model_.get(map(), scenario_, progress);
  }
  /// If so, only the model knows the hazard and the speed.
  [[nodiscard]] bool is_variant() const { return variant_.has_value(); }
  // Both are as drawn.
  [[nodiscard]] const Patches& exits() const;
  [[nodiscard]] const Openings& openings(ProgressMeter& progress) const;

 private:
  std::shared_ptr<const Map> drawn_;
  std::shared_ptr<const Map> walkable_;
  Scenario scenario_;
  std::optional<TimedModel> variant_;
  Cached<TimedModel> model_;
  Cached<Patches> exits_;
  Cached<Openings> openings_;
};

}  // namespace wayout
