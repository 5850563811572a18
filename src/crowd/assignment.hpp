#pragma once

// Who goes through which portals: a quickest flow over time (Ford and Fulkerson, 1958), and of the
// flows that are that quick, the one with the least walking.

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "crowd/network.hpp"

namespace wayout::crowd {

/// What is known of a portal from the plans so far.
struct Experience {
  std::int64_t most = INT64_MAX;  ///< Any more who take it are lost.
  std::int64_t taken = 0;         ///< By those whose routes are fixed.
};

struct AssignmentQuestion {
  std::span<const std::size_t> people;
  std::span<const Experience> experience;               ///< By portal.
  std::map<Destinations::Id, std::int64_t> shelters{};  ///< The room that is left in each.
  std::int64_t most_saved = 0;                          ///< No flow saves more of `people`.
  // The time that it takes is no less than the first, and may well be less than the second.
  double least_time = 0;
  double likely_time = 0;
};

/// Why the flow is no quicker: these people cannot all get past these portals.
struct Cut {
  std::vector<std::size_t> people;
  /// By portal: it is full until this long before the last who could pass it, or else +∞.
  std::vector<double> offsets;
  double precision;  ///< Of those.
};

struct Assignment {
  struct Path {
    std::size_t person;
    std::vector<in_time::Node> portals;
    std::int64_t count;

    bool operator==(const Path&) const = default;
  };

  std::vector<Path> paths{};   ///< By person. It leaves out those whom the flow cannot save.
  std::vector<double> last{};  ///< By portal: when its last person should pass.
  std::optional<Cut> cut{};
};

[[nodiscard]] Assignment assign(const Map& map, const Network& network,
                                const AssignmentQuestion& question, doors::Budget& budget);

}  // namespace wayout::crowd
