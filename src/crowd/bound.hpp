#pragma once

// What no routes can beat. A portal passes only so many between the earliest time that anybody can
// be at it and the latest that still gets them out, and both bounds count those.

#include <array>
#include <span>
#include <vector>

#include "crowd/assignment.hpp"

namespace wayout::crowd {

class Bound {
 public:
  /// Some of the people of one `Person`.
  struct Group {
    std::size_t person;
    std::int64_t count;
  };

  /// All must outlive it.
  Bound(const Map& map, const Openings& openings, const Destinations& destinations,
        const Network& network, doors::Budget& budget);

  // By a flow from space to space, which knows no more of time than each portal's first and last.
  /// No routes save more of `groups`.
  [[nodiscard]] std::int64_t most_saved(std::span<const Group> groups) const;
  /// No routes get all of `groups` out sooner. Some get them out by `known`.
  [[nodiscard]] double least_time(std::vector<Group> groups, double known) const;

  /// The same by a cut over time, or `least` if that is more. Any cut gives a true bound.
  [[nodiscard]] double least_time(std::span<const Group> groups, Cut cut, double least,
                                  double known) const;

 private:
  /// The people who are left to get out.
  struct Demand {
    std::vector<std::int64_t> in_spaces;
    std::vector<double> earliest;  ///< By portal.
  };
  /// The spaces that a portal joins.
  struct Joint {
    std::vector<std::size_t> before{};
    std::vector<std::size_t> beyond{};
  };
  struct Catch {
    std::int64_t people = 0;
    double smooth = 0;  ///< The same without rounding down.
  };

  [[nodiscard]] Demand no_demand() const;
  void add(Demand& demand, const Group& group) const;
  [[nodiscard]] std::int64_t most_out(const Demand& demand, std::span<const double> earliest,
                                      double by) const;
  /// When somebody who is out `by` passes a portal at the latest.
  [[nodiscard]] double latest(std::size_t portal, double by) const;
  [[nodiscard]] std::int64_t passes(std::size_t portal, double first, double last) const;

  [[nodiscard]] std::size_t label_of(in_time::Node portal, std::size_t space) const;
  [[nodiscard]] doors::GraphSearch<double> uncaught_arrivals(std::span<const double> starts,
                                                             std::span<const double> offsets,
                                                             double by) const;
  [[nodiscard]] Catch caught(std::span<const double> starts, std::span<const double> offsets,
                             double by) const;

  const Map& map_;
  const Destinations& destinations_;
  const Network& network_;
  doors::Budget& budget_;
  std::vector<std::size_t> space_of_person_;
  std::size_t spaces_ = 0;
  std::vector<Joint> joints_;  // by portal
};

}  // namespace wayout::crowd
