// A cut over time. Each portal catches whoever passes it before a time of its own, and a way out
// catches all. So the others come to the next portal no sooner than that allows, and nobody is out
// who was not caught somewhere. If there are more people than can be caught, they need longer.

#include <algorithm>
#include <cmath>
#include <utility>

#include "crowd/bound.hpp"

namespace wayout::crowd {

using in_time::Node;

// Somebody may come to a gap's cells and leave them on the same side, so each side has a label.
std::size_t Bound::label_of(Node portal, std::size_t space) const {
  const bool is_gap = network_.portals()[portal].kind == Portal::Kind::gap;
  return 2 * std::size_t{portal} + (is_gap && space != joints_[portal].before[0] ? 1 : 0);
}

doors::GraphSearch<double> Bound::uncaught_arrivals(std::span<const double> starts,
                                                    std::span<const double> offsets,
                                                    double by) const {
  const std::vector<Portal>& portals = network_.portals();
  doors::GraphSearch<double> search(starts.size(), kNever);
  for (Node label = 0; label < starts.size(); ++label) search.reach(label, starts[label]);
  for (Node label = 0; (label = search.settle()) != doors::kNone;) {
    const Node from = label / 2;
    const Portal& portal = portals[from];
    const double passed =
        std::max(search[label], latest(from, by) - offsets[from] - portal.overshoot());
    const bool is_out = portal.kind == Portal::Kind::way_out;
    for (const in_time::Arc& arc : network_.arcs_from(from))
      for (const std::size_t space : is_out ? joints_[from].before : joints_[from].beyond) {
        if (!std::ranges::binary_search(joints_[arc.to].before, space)) continue;
        const bool walks_by = is_out || (portal.kind == Portal::Kind::gap && !portal.is_clear &&
                                         label_of(from, space) == label);
        if (walks_by || (offsets[from] > 0 && passed <= portal.deadline))
          search.reach(static_cast<Node>(label_of(arc.to, space)),
                       (walks_by ? search[label] : passed) + network_.least(arc));
      }
    budget_.spend(8 * network_.arcs_from(from).size());
  }
  return search;
}

Bound::Catch Bound::caught(std::span<const double> starts, std::span<const double> offsets,
                           double by) const {
  const std::vector<Portal>& portals = network_.portals();
  const doors::GraphSearch<double> search = uncaught_arrivals(starts, offsets, by);
  Catch all;
  for (Node node = 0; node < portals.size(); ++node) {
    const Portal& portal = portals[node];
    const double first = std::min(search[2 * node], search[2 * node + 1]);
    const double last =
        latest(node, by) - (portal.kind == Portal::Kind::way_out ? 0 : offsets[node]);
    constexpr std::int64_t kMoreThanAll = std::int64_t{1} << 46;
    const std::int64_t most =
        portal.shelter ? destinations_.capacity(*portal.shelter) : kMoreThanAll;
    const std::int64_t people = std::min({passes(node, first, last), most, kMoreThanAll});
    all.people = std::min(all.people + people, kMoreThanAll << 8);
    all.smooth += people == 0 || people == most
                      ? static_cast<double>(people)
                      : 1 + (std::min(last, portal.deadline) - first) * portal.capacity;
  }
  return all;
}

double Bound::least_time(std::span<const Group> groups, Cut cut, double least, double known) const {
  std::ranges::sort(cut.people);
  std::vector<double> starts(2 * joints_.size(), kNever);
  const auto add_start = [&](std::size_t person) {
    for (const Network::Way& way : network_.ways_of(person)) {
      double& start = starts[label_of(way.portal, space_of_person_[person])];
      start = std::min(start, network_.least(way));
    }
  };
  std::int64_t people = 0;
  for (const Group& group : groups)
    if (std::ranges::binary_search(cut.people, group.person)) {
      add_start(group.person);
      people += group.count;
    }
  const auto raise = [&] {
    for (double enough = known * 1.01; enough - least > 1e-4 * enough;) {
      const double middle = (least + enough) / 2;
      (caught(starts, cut.offsets, middle).people < people ? least : enough) = middle;
    }
  };
  raise();
  // The flow found the offsets only to a layer.
  for (const double change : {cut.precision, cut.precision / 2, cut.precision / 4}) {
    double fewest = caught(starts, cut.offsets, least).smooth;
    for (double& offset : cut.offsets)
      for (const double way : {-change, change}) {
        if (offset == kNever) break;
        const double old = std::exchange(offset, std::max(offset + way, 0.0));
        const double smooth = offset == old ? fewest : caught(starts, cut.offsets, least).smooth;
        if (smooth >= fewest) offset = old;
        fewest = std::min(fewest, smooth);
      }
    raise();
  }
  return least;
}

}  // namespace wayout::crowd
