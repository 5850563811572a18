#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "crowd/assignment.hpp"
#include "crowd/bound.hpp"
#include "crowd/evacuation.hpp"
#include "crowd/router.hpp"

namespace wayout::crowd {

/// Looks for the best routes for a whole crowd. Each round assigns the people by a flow, simulates
/// that plan, and learns from it which gaps are bottlenecks and how many each portal really saves.
/// Only a plan that the simulation finds better is kept.
class Balancer {
 public:
  /// It starts from everybody's own best route. `site` and `progress` must outlive it.
  Balancer(const Site& site, const Limits& limits, ProgressMeter& progress);

  /// Goes on until it gains no more, or the budget ends.
  void improve(doors::Budget& budget);
  /// It also stops once nobody more can be saved.
  void save_most(doors::Budget& budget);
  /// It also stops once it is settled whether `enough` people can be saved.
  void save_enough(doors::Budget& budget, std::int64_t enough);

  [[nodiscard]] const Router& router() const { return router_; }
  [[nodiscard]] const Evacuation& best() const { return *best_; }
  /// No routes save more.
  [[nodiscard]] std::int64_t most_saved() const { return most_saved_; }
  /// Without the directions.
  [[nodiscard]] Balance figures() const;

 private:
  void improve_until(doors::Budget& budget, const std::function<bool()>& is_done);
  [[nodiscard]] bool add_bottlenecks();
  void avoid_cracks();
  void rebuild(doors::Budget& budget);
  void find_simple_bounds();
  [[nodiscard]] std::vector<Bound::Group> saved_people() const;
  void bound_time();
  void try_next_plan(doors::Budget& budget);
  [[nodiscard]] Assignment next_assignment(doors::Budget& budget);
  [[nodiscard]] std::vector<Party> parties_of(const Assignment& assignment, doors::Budget& budget);
  void note_losses();
  [[nodiscard]] std::optional<in_time::Node> portal_of(const Line& line) const;
  [[nodiscard]] bool is_free(std::size_t person) const;
  [[nodiscard]] double seconds(double quanta) const { return quanta / model_.quanta_per_time(); }

  const Site& site_;
  ProgressMeter& progress_;
  const TimedModel& model_;
  Router router_;
  std::shared_ptr<const Evacuation> best_;
  std::shared_ptr<const Evacuation> latest_;
  Balance unbalanced_;
  std::vector<Bound::Group> savable_;
  std::vector<double> alone_;   // by person: no route is out sooner
  std::int64_t everybody_ = 0;  // of those
  std::int64_t most_saved_ = 0;
  double least_time_ = 0;  // for those whom `best_` saves

  int round_ = 0;
  int idle_rounds_ = 0;  // since the last gain
  std::vector<Openings::Id> gaps_;
  std::vector<Position> cracks_;  // If any, `network_` has these walls, and so is not the bound's.
  std::shared_ptr<Network> network_;
  std::shared_ptr<Network> bounds_network_;
  std::optional<Bound> bound_;
  std::vector<Experience> experience_;
  std::vector<Assignment::Path> paths_;  // of `latest_`
};

}  // namespace wayout::crowd
