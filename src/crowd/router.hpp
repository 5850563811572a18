#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "crowd/course.hpp"
#include "crowd/destinations.hpp"
#include "crowd/party.hpp"
#include "site/site.hpp"

namespace wayout::crowd {

/// Gives each their own best route, at their own speed and to their own exit, and through no
/// opening that is closed to a crowd.
class Router {
 public:
  /// `site` and `progress` must outlive it.
  Router(const Site& site, const Limits& limits, ProgressMeter& progress);

  /// Each person as one party, as if no exit could be full.
  [[nodiscard]] const std::vector<Party>& first_choices() const { return first_choices_; }
  /// Both lists in one, by person. A shelter takes those of `planned`, then those of `rest` who
  /// would come first, and the others go elsewhere.
  [[nodiscard]] std::vector<Party> share_out(std::vector<Party> planned, std::vector<Party> rest);

  /// From now on a search ends, whatever the caller asks.
  void ignore_stop() { limits_.should_stop = {}; }

  [[nodiscard]] const Destinations& destinations() const { return destinations_; }
  /// The cells that close those openings, in reading order.
  [[nodiscard]] std::span<const Position> walls() const { return walls_; }
  /// Whether some people's routes are those of a lower speed, since there are too many speeds.
  [[nodiscard]] bool rounds_speeds() const { return rounds_speeds_; }

 private:
  void choose_speeds();
  void route(std::span<Party> parties);
  [[nodiscard]] bool is_full(Position exit);
  void route_alike(std::vector<Party*> parties, const Variant& variant);
  [[nodiscard]] FirePlan search(std::span<Party* const> parties, Variant variant,
                                const std::function<double(const Party&)>& sooner_by);
  [[nodiscard]] std::vector<Party> admit(std::vector<Party> coming, std::vector<Party>& placed);

  const Site& site_;
  const std::vector<Person>& people_;
  Limits limits_;
  ProgressMeter& progress_;
  const TimedModel& model_;
  Destinations destinations_;
  Course course_;
  std::vector<Position> walls_;
  std::map<std::optional<double>, std::optional<double>> routing_speeds_;
  bool rounds_speeds_ = false;
  std::map<Destinations::Id, std::int64_t> admitted_;
  std::vector<Party> first_choices_;
};

}  // namespace wayout::crowd
