// Each route is read once, for its passages through openings and for the time that it has to spare
// after each. The queues are then a simulation of those passages alone, in the order of arrival.

#include "crowd/queues.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "fire/fire.hpp"
#include "grid/floors.hpp"
#include "site/scenario_check.hpp"

namespace wayout::crowd {
namespace {

constexpr std::int64_t kMostQueueing = 20'000'000;

// All times here are in the model's quanta.

/// How much later a part of a route may be walked, and the cell that sets this.
struct Slack {
  double time = kNever;
  Position cell{};

  void lower_to(Slack other) {
    if (other.time < time) *this = other;
  }
};

struct Passage {
  Openings::Id opening;
  std::int64_t step;
  double time;     ///< Of entering, if nobody waits.
  Slack entering;  ///< Of standing before the opening, and of stepping in.
  Slack onward{};  ///< Of the steps from there to the next opening.
};

struct Itinerary {
  std::size_t first = 0;  ///< Its passages.
  std::size_t end = 0;
  Slack slack{};  ///< What is left, as far as they have come.
};

/// One of the `count` people that a person stands for, on the way to a passage.
struct Walker {
  double arrival;
  std::size_t person;
  std::int64_t member;
  std::size_t passage;
  double waited;

  friend bool operator>(const Walker& one, const Walker& other) {
    return std::tie(one.arrival, one.person, one.member) >
           std::tie(other.arrival, other.person, other.member);
  }
};

struct Queue {
  Opening opening;
  double headway = 0;  ///< 0 until it is measured.
  double free_from = -kNever;
  std::int64_t arrivals = 0;
  bool delays = false;
};

class Queues {
 public:
  Queues(const Site& site, const TimedModel& model, FirePlan& plan)
      : map_(site.map()),
        scenario_(site.scenario()),
        model_(model),
        plan_(plan),
        openings_(site.openings()),
        queues_(openings_.size()),
        itineraries_(plan.people.size()) {}

  void run(ProgressMeter& progress) {
    progress.begin_stage(plan_.people.size());
    for (std::size_t person = 0; person < plan_.people.size(); ++person) {
      progress.advance(1, plan_.people[person].route.size());
      if (plan_.people[person].status == Status::escapes) set_off(person);
    }
    while (!walkers_.empty()) {
      const Walker walker = walkers_.top();
      walkers_.pop();
      pass(walker);
      progress.advance(0, 16);
    }
    for (std::size_t person = 0; person < plan_.people.size(); ++person) settle(person);
    list_openings();
  }

 private:
  void set_off(std::size_t person) {
    const Itinerary& itinerary = itineraries_[person] =
        read_route(plan_.people[person].route, model_.departure(map_.people()[person]));
    if (itinerary.first == itinerary.end) return;
    const std::int64_t count = map_.people()[person].count;
    if (count > kMostQueueing - std::ssize(walkers_))
      throw Error(fmt::format("⟦flow⟧ takes at most {} people; plan for a part of them",
                              grouped(kMostQueueing)),
                  Error::Kind::limit);
    for (std::int64_t member = 0; member < count; ++member)
      walkers_.push({passages_[itinerary.first].time, person, member, itinerary.first, 0});
  }

  // A diagonal step passes between its side cells, and a knight step through both.
  [[nodiscard]] Openings::Id stepped_over(Position from, Position to,
                                          const std::array<Position, 2>& sides) const {
    if (openings_.at(sides[0]) != Openings::kNone && openings_.at(sides[1]) != Openings::kNone)
      return openings_.at(sides[0]);
    if (std::abs(to.row - from.row) + std::abs(to.col - from.col) == 3)
      for (const Position side : sides)
        if (map_.at(side) == Cell::door) return openings_.at(side);
    return Openings::kNone;
  }

  Itinerary read_route(const Route& route, const Departure& departure) {
    const Terrain& terrain = model_.terrain();
    Itinerary itinerary{.first = passages_.size()};
    Openings::Id inside = Openings::kNone;
    double time = departure.time;
    Slack standing;
    for (std::size_t step = 0; step < route.size(); ++step) {
      const Position cell = route[step];
      const int move = step == 0 ? 0 : move_between(route[step - 1], cell);
      if (step > 0) time += terrain.step_time(route[step - 1], move);
      const Slack here{model_.closing_time(cell) - time, cell};
      Slack stepping = here;
      Openings::Id crossed = inside;
      if (field::has_sides(move)) {
        const auto sides = field::side_cells(route[step - 1], move);
        for (const Position side : sides)
          stepping.lower_to({terrain.arrival_time(side) - time, side});
        if (const Openings::Id over = stepped_over(route[step - 1], cell, sides);
            over != Openings::kNone)
          crossed = over;
      }
      const std::size_t before = passages_.size();
      for (const Openings::Id opening : {crossed, openings_.at(cell)}) {
        if (std::exchange(inside, opening) == opening || opening == Openings::kNone) continue;
        passages_.push_back({opening, static_cast<std::int64_t>(step), time, stepping});
        passages_.back().entering.lower_to(standing);
      }
      if (passages_.size() == before)
        (before == itinerary.first ? itinerary.slack : passages_.back().onward).lower_to(stepping);
      standing = here;
    }
    itinerary.end = passages_.size();
    return itinerary;
  }

  [[nodiscard]] int move_between(Position from, Position to) const {
    int move = 0;
    while (move < model_.terrain().moves && field::moved(from, move) != to) ++move;
    if (move < model_.terrain().moves) return move;
    for (move = field::kFirstLink; model_.terrain().target(from, move) != to;) ++move;
    return move;
  }

  Queue& queue_at(Openings::Id id) {
    Queue& queue = queues_[id];
    if (queue.headway > 0) return queue;
    Opening& opening = queue.opening =
        openings_.measure(id, CellSize(*georeference_of(map_, scenario_)));
    constexpr double kRoundingError = 1e-9;
    if (opening.width * (1 - kRoundingError) <= 2 * scenario_.edge)
      throw Error(fmt::format(
          "the {} at {} is {:.3g} m wide, which passes nobody with ⟦edge {:g}⟧ unused at each "
          "side; "
          "widen it or wall it up, or check the cell size",
          name_of(opening.kind), to_text(map_, opening.cell), opening.width, scenario_.edge));
    opening.capacity = *scenario_.flow * (opening.width - 2 * scenario_.edge);
    queue.headway = std::ceil(model_.quanta_per_time() / opening.capacity);
    return queue;
  }

  // Somebody whom the hazard overtakes goes no further, and takes no more places.
  void pass(Walker walker) {
    const Passage& passage = passages_[walker.passage];
    Queue& queue = queue_at(passage.opening);
    const double wait = std::max(queue.free_from - walker.arrival, 0.0);
    walker.waited += wait;
    ++queue.arrivals;
    queue.delays = queue.delays || wait > 0;
    const bool enters = walker.waited < passage.entering.time;
    // The last of a group fares worst, and stands for all of it.
    if (walker.member + 1 == map_.people()[walker.person].count) record(walker, wait, enters);
    if (!enters) return;

    queue.free_from = walker.arrival + wait + queue.headway;
    Opening& opening = queue.opening;
    ++opening.people;
    opening.longest_wait = std::max(opening.longest_wait, wait / model_.quanta_per_time());
    opening.total_wait += wait / model_.quanta_per_time();
    opening.last = model_.time_of(walker.arrival + wait);
    if (walker.waited >= passage.onward.time || ++walker.passage == itineraries_[walker.person].end)
      return;
    walker.arrival = passages_[walker.passage].time + walker.waited;
    walkers_.push(walker);
  }

  void record(const Walker& walker, double wait, bool enters) {
    const Passage& passage = passages_[walker.passage];
    Escape& escape = plan_.people[walker.person];
    Itinerary& itinerary = itineraries_[walker.person];
    itinerary.slack.lower_to({passage.entering.time - walker.waited, passage.entering.cell});
    if (enters)
      itinerary.slack.lower_to({passage.onward.time - walker.waited, passage.onward.cell});
    if (wait == 0) return;
    // Of two openings in one step, the first is listed too, so that a replay can tell them apart.
    const bool is_second =
        walker.passage > itinerary.first && passages_[walker.passage - 1].step == passage.step;
    if (is_second && (escape.waits.empty() || escape.waits.back().step != passage.step))
      escape.waits.push_back({passage.step, 0});
    escape.waits.push_back({passage.step, wait / model_.quanta_per_time()});
    escape.waited = walker.waited / model_.quanta_per_time();
  }

  // The deadline of somebody who waits is what their own route has to spare, with those waits.
  void settle(std::size_t person) {
    Escape& escape = plan_.people[person];
    if (escape.waits.empty()) return;
    const Slack slack = itineraries_[person].slack;
    escape.time += escape.waited;
    if (const double deadline = slack.time / model_.quanta_per_time(); deadline < escape.deadline) {
      escape.deadline = deadline;
      escape.deadline_cell = slack.cell;
    }
    if (slack.time > 0) return;
    escape.status = Status::too_late;
    escape.time = 0;
    escape.attempt = std::exchange(escape.route, {});
  }

  // The bottleneck is the queue that takes the longest to pass all who come to it.
  void list_openings() {
    std::erase_if(queues_, [](const Queue& queue) { return queue.arrivals == 0; });
    std::ranges::sort(queues_, {}, [](const Queue& queue) { return queue.opening.cell; });
    std::pair<double, double> worst{0, 0};
    for (const Queue& queue : queues_) {
      const std::pair load(static_cast<double>(queue.arrivals) * queue.headway,
                           queue.opening.total_wait);
      if (queue.delays && load > worst) {
        worst = load;
        plan_.bottleneck = plan_.openings.size();
      }
      plan_.openings.push_back(queue.opening);
    }
  }

  const Map& map_;
  const Scenario& scenario_;
  const TimedModel& model_;
  FirePlan& plan_;
  const Openings& openings_;
  std::vector<Queue> queues_;
  std::vector<Passage> passages_;
  std::vector<Itinerary> itineraries_;
  std::priority_queue<Walker, std::vector<Walker>, std::greater<>> walkers_;
};

void warn_of_border(const Map& map, FirePlan& plan) {
  if (!map.border_is_way_out()) return;
  const auto steps_off = [&](const Escape& escape) {
    return !escape.route.empty() && is_border(map, escape.route.back()) &&
           map.at(escape.route.back()) == Cell::floor;
  };
  if (const auto first = std::ranges::find_if(plan.people, steps_off); first != plan.people.end())
    plan.warnings.push_back(fmt::format(
        "no queue is counted where people step off the map, as at {}; if that is a doorway, "
        "mark it with ⟦exit R,C:R,C⟧",
        to_text(map, first->route.back())));
}

}  // namespace

FirePlan escape(const Site& site, const Limits& limits) {
  FirePlan plan = fire::escape(site, limits);
  if (!site.scenario().flow) return plan;
  Limits silent = limits;  // The search has reported its end already.
  silent.on_progress = {};
  ProgressMeter progress(silent, 1);
  Queues(site, site.model(progress), plan).run(progress);
  warn_of_border(site.map(), plan);
  return plan;
}

}  // namespace wayout::crowd

wayout::FirePlan wayout::escape_fire(const Map& map, const Scenario& scenario,
                                     const Limits& limits) {
  return crowd::escape({map, scenario}, limits);
}
