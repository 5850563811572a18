// Which gaps get a queue. They are taken from the narrowest up, and each is weighed against the
// openings that have one already.

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "crowd/crossings.hpp"

namespace wayout::crowd {
namespace {

constexpr double kRounding = 1 + 1e-9;
constexpr double kOneOpening = 1.2;  // metres

class Thinning {
 public:
  Thinning(const Openings& openings, std::span<const Party> parties, const Crossings& crossings,
           double second)
      : openings_(openings),
        parties_(parties),
        crossings_(crossings),
        second_(second),
        users_(openings.size()),
        kept_on_route_(parties.size()),
        shared_(2 * std::size_t{openings.size()}) {
    for (Openings::Id opening = 0; opening < openings.size(); ++opening)
      capacities_.push_back(openings.capacity(opening));
    for (std::uint32_t party = 0; party < crossings.size(); ++party)
      for (std::uint32_t index = 0; index < crossings[party].size(); ++index)
        users_[crossings[party][index].opening].push_back({party, index});
  }

  std::vector<bool> run() {
    std::vector<std::tuple<double, double, Openings::Id>> gaps;
    std::vector<bool> kept(openings_.size());
    for (Openings::Id opening = 0; opening < openings_.size(); ++opening) {
      if (users_[opening].empty()) continue;
      double first = kNever;
      for (const Use use : users_[opening]) first = std::min(first, crossing(use).time);
      gaps.emplace_back(openings_.is_gap(opening) ? capacities_[opening] : 0, first, opening);
    }
    std::ranges::sort(gaps);
    for (const auto& [capacity, first, opening] : gaps) {
      if (openings_.is_gap(opening) && !needs_queue(opening)) continue;
      kept[opening] = true;
      for (const auto [party, index] : users_[opening]) {
        std::vector<std::uint32_t>& on_route = kept_on_route_[party];
        on_route.insert(std::ranges::upper_bound(on_route, index), index);
      }
    }
    return kept;
  }

 private:
  struct Use {
    std::uint32_t party;
    std::uint32_t index;
  };
  struct Covers {
    const Crossing* before = nullptr;
    const Crossing* behind = nullptr;
  };

  [[nodiscard]] const Crossing& crossing(Use use) const { return crossings_[use.party][use.index]; }

  // For each user of a gap, of the kept openings on their route that pass no more than it: those
  // before and behind it with the greatest `merit`, and of equals the nearest.
  template <typename Merit>
  [[nodiscard]] std::vector<Covers> covers_of(Openings::Id gap, Merit merit) const {
    std::vector<Covers> all;
    all.reserve(users_[gap].size());
    for (const Use use : users_[gap]) {
      Covers& covers = all.emplace_back();
      for_each_narrower(gap, use, [&](const Crossing& other, bool is_behind) {
        const Crossing*& best = is_behind ? covers.behind : covers.before;
        if (best == nullptr || (is_behind ? merit(other, true) > merit(*best, true)
                                          : merit(other, false) >= merit(*best, false)))
          best = &other;
      });
    }
    return all;
  }

  template <typename Visit>
  void for_each_narrower(Openings::Id gap, Use use, Visit visit) const {
    for (const std::uint32_t index : kept_on_route_[use.party])
      if (const Crossing& other = crossing({use.party, index});
          capacities_[other.opening] <= capacities_[gap] * kRounding)
        visit(other, index > use.index);
  }

  // The narrower openings that some route passes just behind a gap, or that cross it. Each holds
  // its queue through the gap, or does so after a few people.
  [[nodiscard]] std::set<Openings::Id> close_to(Openings::Id gap,
                                                std::span<const Covers> covers) const {
    const double width = openings_.width(gap);
    std::set<Openings::Id> close;
    for (std::size_t i = 0; const auto [before, behind] : covers) {
      const Crossing& own = crossing(users_[gap][i++]);
      if (before != nullptr && own.metres - before->metres <= width) close.insert(before->opening);
      if (behind == nullptr) continue;
      const double narrowing = width - openings_.width(behind->opening);
      if (behind->metres - own.metres <=
          kOneOpening + (width > kWidestDoorway ? narrowing : narrowing / 2))
        close.insert(behind->opening);
    }
    return close;
  }

  // It tries the nearest openings, and then those that most of its users share for what they pass.
  [[nodiscard]] bool needs_queue(Openings::Id gap) {
    if (!needs_queue(
            gap, covers_of(gap, [](const Crossing& /*other*/, bool /*is_behind*/) { return 0; })))
      return false;
    const auto shared = [&](const Crossing& other, bool is_behind) -> double& {
      return shared_[2 * std::size_t{other.opening} + (is_behind ? 1 : 0)];
    };
    for (const Use use : users_[gap])
      for_each_narrower(
          gap, use, [&](const Crossing& other, bool is_behind) { shared(other, is_behind) = 0; });
    for (const Use use : users_[gap])
      for_each_narrower(gap, use, [&](const Crossing& other, bool is_behind) {
        shared(other, is_behind) += 1 / capacities_[other.opening];
      });
    return needs_queue(gap, covers_of(gap, shared));
  }

  [[nodiscard]] bool needs_queue(Openings::Id gap, std::span<const Covers> covers) const {
    std::array<bool, 2> is_entered{};
    for (const Use use : users_[gap]) is_entered.at(crossing(use).is_reversed ? 1 : 0) = true;
    if (is_covered(gap, covers,
                   [](const Crossing& /*own*/, const Crossing& /*behind*/) { return false; }))
      return false;
    const std::set<Openings::Id> close = close_to(gap, covers);
    if (is_covered(gap, covers, [&](const Crossing& own, const Crossing& behind) {
          return close.contains(behind.opening) &&
                 behind.metres - own.metres <= kOneOpening + 2 * openings_.width(gap);
        }))
      return false;
    // A line across a hall only comes of a corner somewhere, so a narrower opening may be far
    // behind.
    return openings_.width(gap) <= kWidestDoorway ||
           !is_covered(gap, covers,
                       [](const Crossing& /*own*/, const Crossing& /*behind*/) { return true; }) ||
           (is_entered[0] && openings_.narrows(gap, false)) ||
           (is_entered[1] && openings_.narrows(gap, true));
  }

  // Whether nobody could wait more than slightly, however the narrower openings let people go.
  template <typename Counts>
  [[nodiscard]] bool is_covered(Openings::Id gap, std::span<const Covers> covers,
                                Counts counts) const {
    constexpr double kUsualWalk = 20;  // metres
    const double capacity = capacities_[gap] * kRounding;
    const bool is_wide = openings_.width(gap) > kWidestDoorway;
    std::map<Openings::Id, Range> walks;  // from each of those before; empty for one behind
    std::vector<std::pair<double, double>> unhindered;
    for (std::size_t i = 0; const auto [before, behind] : covers) {
      const Use use = users_[gap][i++];
      const Crossing& own = crossing(use);
      if (behind != nullptr && counts(own, *behind)) {
        walks.try_emplace(behind->opening);
      } else if (before != nullptr) {
        // The two faces of a door are one opening, though the steps through it differ.
        const bool is_close =
            own.metres - before->metres <= std::max(kOneOpening, openings_.width(gap));
        double time = is_close ? 0 : own.time - before->time;
        // The ways across a wide space differ in length, but only unequal speeds bunch people
        // there.
        if (is_wide && !is_close) time *= kUsualWalk / (own.metres - before->metres);
        Range& walk = walks[before->opening];
        if (is_wide && is_close) continue;
        walk = {std::min(walk.least, time), std::max(walk.greatest, time)};
      } else {
        unhindered.emplace_back(own.time / second_, parties_[use.party].count);
      }
    }
    double spare = capacity;
    double streams = 0;
    double bunched = 0;  // by walks of unequal length, which takes a gap that is nearly full
    for (const auto& [opening, walk] : walks) {
      spare -= capacities_[opening];
      if (walk.empty()) continue;
      ++streams;
      bunched += capacities_[opening] * (walk.greatest - walk.least) / second_;
    }
    if (is_wide && spare > capacity / 2) bunched = 0;
    return spare >= 0 &&
           streams + bunched + longest_queue(unhindered, spare) - 1 <= capacity * kSlightWait;
  }

  // `arrivals` are times and counts.
  static double longest_queue(std::vector<std::pair<double, double>>& arrivals, double capacity) {
    std::ranges::sort(arrivals);
    double longest = 0;
    double queue = 0;
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
      if (i > 0) queue -= (arrivals[i].first - arrivals[i - 1].first) * capacity;
      queue = std::max(queue, 0.0) + arrivals[i].second;
      longest = std::max(longest, queue);
    }
    return longest;
  }

  const Openings& openings_;
  std::span<const Party> parties_;
  const Crossings& crossings_;
  double second_;
  std::vector<std::vector<Use>> users_;
  std::vector<std::vector<std::uint32_t>> kept_on_route_;
  std::vector<double> capacities_;
  std::vector<double> shared_;  // by opening, before and behind
};

}  // namespace

std::vector<bool> queueing_openings(const Openings& openings, std::span<const Party> parties,
                                    const Crossings& crossings, double second) {
  return Thinning(openings, parties, crossings, second).run();
}

}  // namespace wayout::crowd
