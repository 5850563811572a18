// Wong's dual ascent, on the graph spread out in time. In a best plan's tree each node is left by
// one arc at one time, when the last of its people is there, so each pair of an arc and a time may
// be charged the node's whole price. A pair with nothing left to charge is free.
//
// Let a person go as early as they can by free pairs. If that does not get them out, their route in
// any plan has a last node that they reach so in time, and leaves it by a pair that would bring
// them somewhere sooner. These pairs are a cut: all are charged alike, and the bound rises by as
// much.

#include "in_time/timed_ascent.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "doors/scramble.hpp"

namespace wayout::in_time {
namespace {

/// What has been charged to an arc, by the time at which it is begun.
class Charges {
 public:
  /// The first time from `time` on at which the charges reach `price`.
  [[nodiscard]] double first_free(double time, Cost price) const {
    if (price == 0) return time;
    for (std::size_t i = 0; i + 1 < steps_.size(); ++i)
      if (steps_[i].charge == price && steps_[i + 1].from > time)
        return std::max(time, steps_[i].from);
    return kNever;
  }

  [[nodiscard]] Cost greatest(double from, double until) const {
    Cost most = 0;
    for (std::size_t i = 0; i + 1 < steps_.size() && steps_[i].from < until; ++i)
      if (steps_[i + 1].from > from) most = std::max(most, steps_[i].charge);
    return most;
  }

  /// Returns the bytes that this took.
  std::size_t add(double from, double until, Cost amount) {
    const std::size_t before = steps_.capacity();
    const std::size_t first = split_at(from);
    for (std::size_t end = split_at(until), i = first; i < end; ++i) steps_[i].charge += amount;
    return (steps_.capacity() - before) * sizeof(Step);
  }

 private:
  struct Step {
    double from;
    Cost charge;
  };

  std::size_t split_at(double time) {
    auto step = std::ranges::lower_bound(steps_, time, {}, &Step::from);
    if (step == steps_.end() || step->from != time)
      step = steps_.insert(step, {time, step == steps_.begin() ? 0 : std::prev(step)->charge});
    return step - steps_.begin();
  }

  std::vector<Step> steps_;  // nothing is charged before the first, or from the last on
};

class Ascender {
 public:
  Ascender(const TimedGraph& graph, std::uint64_t variant, Budget& budget)
      : graph_(graph),
        budget_(budget),
        variant_(variant),
        parts_(variant == 0 ? 1 : Cost{1} << variant % 4),
        charges_(graph.arcs().size()),
        earliest_(graph.node_count(), kNever),
        is_spent_(graph.prices().size()) {}

  // Small cuts go first, as they use up the least for what they bring.
  Ascent run(Cost cutoff) && {
    NodeQueue<double> people;
    for (const Node person : graph_.people()) people.push({0, person});
    Cost charged = 0;
    const auto bound = [&] { return (charged + parts_ - 1) / parts_; };
    while (!people.empty() && bound() < cutoff) {
      const auto [expected, person] = people.take();
      if (!find_cut(person)) continue;
      if (cut_.empty()) return {kInfinite};
      const double size = static_cast<double>(cut_.size()) * bias(person);
      if (size <= expected * kTolerance) charged += charge_cut();
      people.push({size, person});
    }
    Ascent ascent{bound()};
    for (Door door = 0; door < is_spent_.size(); ++door)
      if (is_spent_[door] != 0) ascent.doors.push_back(door);
    return ascent;
  }

 private:
  static constexpr double kTolerance = 1.15;

  struct Span {
    const Arc* arc;
    double from;
    double until;
  };

  [[nodiscard]] Cost price(const Arc& arc) const { return graph_.price_at(arc.from) * parts_; }
  Charges& charges(const Arc& arc) { return charges_[&arc - graph_.arcs().data()]; }
  [[nodiscard]] double bias(Node person) const {
    if (variant_ < 4) return 1;
    return 1 + static_cast<double>(doors::scramble(variant_ << 32 | person) % 256) / 512;
  }

  // False if free pairs lead out.
  bool find_cut(Node person) {
    earliest_.reset();
    earliest_.reach(person, graph_.set_off());
    for (Node node = 0; (node = earliest_.settle()) != kNone;) {
      if (earliest_[kOutside] < kNever) return false;
      const double time = earliest_[node];
      budget_.spend(doors::kQueueWork + 6 * graph_.arcs_from(node).size());
      for (const Arc& arc : graph_.arcs_from(node))
        if (const double begin = charges(arc).first_free(time, price(arc)); begin < arc.deadline)
          earliest_.reach(arc.to, begin + arc.duration);
    }
    cut_.clear();
    for (const Node node : earliest_.reached())
      for (const Arc& arc : graph_.arcs_from(node)) {
        const double time = earliest_[node];
        const double until = std::min({arc.deadline, earliest_[arc.to] - arc.duration,
                                       charges(arc).first_free(time, price(arc))});
        if (time < until) cut_.push_back({&arc, time, until});
      }
    return true;
  }

  // Charging a part of a price at a time lets people who compete for an arc share it more evenly.
  Cost charge_cut() {
    Cost amount = kInfinite;
    for (const auto [arc, from, until] : cut_)
      amount = std::min(
          {amount, price(*arc) - charges(*arc).greatest(from, until), price(*arc) / parts_});
    for (const auto [arc, from, until] : cut_) {
      bytes_ += charges(*arc).add(from, until, amount);
      if (charges(*arc).greatest(from, until) == price(*arc))
        is_spent_[graph_.door_of(arc->from)] = 1;
    }
    budget_.spend(16 * cut_.size());
    budget_.require(bytes_);
    return amount;
  }

  const TimedGraph& graph_;
  Budget& budget_;
  std::uint64_t variant_;
  Cost parts_;  // charges are in these parts of 1
  std::vector<Charges> charges_;
  std::size_t bytes_ = 0;
  GraphSearch<double> earliest_;
  std::vector<std::uint8_t> is_spent_;
  std::vector<Span> cut_;
};

}  // namespace

Ascent timed_ascent(const TimedGraph& graph, Cost cutoff, std::uint64_t variant, Budget& budget) {
  return Ascender(graph, variant, budget).run(cutoff);
}

}  // namespace wayout::in_time
