// A simulation of the passages alone. Each line has at most one event: that its first person
// looks for room beyond, or passes. Those who start before a line wait in it as one entry, however
// many they are.

#include "crowd/queues.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>

namespace wayout::crowd {
namespace {

constexpr std::uint32_t kNoLine = UINT32_MAX;

template <typename Item>
using LeastFirst = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

struct Walker {
  double arrival;
  double turn;  ///< Of those who come at once, parties mix evenly, and those with no room are last.
  std::uint32_t party;
  std::uint32_t member;
  std::size_t leg;

  bool operator>(const Walker& other) const {
    return std::tie(arrival, turn, party) > std::tie(other.arrival, other.turn, other.party);
  }
};

struct LineState {
  LeastFirst<Walker> coming{};
  std::optional<Walker> first{};  ///< Taken from those, and at the opening.
  double due = kNever;            ///< Of its event. Any other in the heap is stale.
  std::uint32_t held_by = kNoLine;
  bool has_place = false;  ///< Whether `first` is counted in their next line already.

  std::int64_t inside = 0;
  std::vector<std::pair<double, std::int64_t>> starts{};  ///< Not yet counted; the last is next.
  std::deque<std::uint32_t> held_up{};                    ///< The lines that wait for room in it.
};

class Simulation {
 public:
  Simulation(const Site& site, std::span<const Party> parties, const Lines& lines,
             ProgressMeter& progress, Queues& result)
      : parties_(parties),
        lines_(lines),
        progress_(progress),
        result_(result),
        states_(lines.lines.size()),
        free_from_(site.openings(progress).size(), -kNever) {
    std::size_t passages = 0;
    for (std::uint32_t party = 0; party < parties.size(); ++party) {
      const std::span<const Leg> legs = lines.legs_of(party);
      for (std::size_t left = legs.size(); left > 0; --left, passages += parties[party].count)
        result.first_ranks.push_back(passages);
      if (legs.empty()) continue;
      LineState& state = states_[legs[0].line];
      state.coming.push({legs[0].time, turn_of(party, 0), party, 0, lines.first_legs[party]});
      state.starts.emplace_back(
          site.model(progress).departure(site.map().people()[parties[party].person]).time,
          parties[party].count);
    }
    result.ranks.resize(passages);
    result.records.resize(states_.size());
    for (std::uint32_t line = 0; line < states_.size(); ++line) {
      std::ranges::sort(states_[line].starts, std::greater{});
      result.records[line].times.reserve(lines.lines[line].room.people);
      result.records[line].places.reserve(lines.lines[line].room.people);
      schedule(line);
    }
  }

  void run() {
    while (!events_.empty()) {
      const auto [time, arrival, line] = events_.top();
      events_.pop();
      if (time != states_[line].due) continue;
      now_ = time;
      states_[line].due = kNever;
      if (finds_place(line) && free_from_[lines_.lines[line].opening] <= now_) pass(line);
      schedule(line);
      progress_.advance(0, 4);
    }
  }

 private:
  [[nodiscard]] double turn_of(std::uint32_t party, std::uint32_t member) const {
    return (member + 0.5) / static_cast<double>(parties_[party].count) +
           (parties_[party].status == Status::no_room ? 1 : 0);
  }

  void schedule(std::uint32_t line) {
    LineState& state = states_[line];
    if (state.held_by != kNoLine || (!state.first && state.coming.empty())) return;
    const Walker& first = state.first ? *state.first : state.coming.top();
    // They look for room while they wait for their turn, so that the two waits do not add up.
    const bool may_pass = state.has_place || next_line(first) == kNoLine;
    const double time =
        std::max({first.arrival, now_, may_pass ? free_from_[lines_.lines[line].opening] : now_});
    if (time < state.due) events_.emplace(state.due = time, first.arrival, line);
  }

  Walker take_first(LineState& state) {
    const Walker first = state.coming.top();
    state.coming.pop();
    if (first.leg == lines_.first_legs[first.party] &&
        first.member + 1 < parties_[first.party].count)
      state.coming.push({first.arrival, turn_of(first.party, first.member + 1), first.party,
                         first.member + 1, first.leg});
    return first;
  }

  [[nodiscard]] std::uint32_t next_line(const Walker& walker) const {
    const bool is_last = walker.leg + 1 == lines_.first_legs[walker.party + 1];
    return is_last ? kNoLine : lines_.legs[walker.leg + 1].line;
  }

  bool has_room(std::uint32_t line) {
    LineState& state = states_[line];
    for (; !state.starts.empty() && state.starts.back().first <= now_; state.starts.pop_back())
      state.inside += state.starts.back().second;
    return state.inside < lines_.lines[line].storage;
  }

  bool finds_place(std::uint32_t line) {
    LineState& state = states_[line];
    if (!state.first) state.first = take_first(state);
    const std::uint32_t next = next_line(*state.first);
    if (next == kNoLine || state.has_place) return true;
    if (has_room(next)) {
      ++states_[next].inside;
      return state.has_place = true;
    }
    state.held_by = next;
    states_[next].held_up.push_back(line);
    break_circle(line);
    return false;
  }

  // Lines that hold each other up all move on by one, which leaves each as full as it was.
  void break_circle(std::uint32_t line) {
    std::uint32_t other = states_[line].held_by;
    while (other != line && other != kNoLine) other = states_[other].held_by;
    while (other != kNoLine && states_[other].held_by != kNoLine) {
      const std::uint32_t next = states_[other].held_by;
      std::erase(states_[next].held_up, other);
      let_in(std::exchange(other, next));
    }
  }

  void let_in(std::uint32_t line) {
    ++states_[std::exchange(states_[line].held_by, kNoLine)].inside;
    states_[line].has_place = true;
    schedule(line);
  }

  void pass(std::uint32_t line) {
    LineState& state = states_[line];
    const Walker walker = *std::exchange(state.first, std::nullopt);
    state.has_place = false;
    free_from_[lines_.lines[line].opening] = now_ + lines_.lines[line].headway;
    record(line, walker);
    if (const std::uint32_t next = next_line(walker); next != kNoLine) {
      const double walk = lines_.legs[walker.leg + 1].time - lines_.legs[walker.leg].time;
      states_[next].coming.push(
          {now_ + walk, walker.turn, walker.party, walker.member, walker.leg + 1});
      schedule(next);
    }
    for (--state.inside; !state.held_up.empty() && has_room(line); state.held_up.pop_front())
      let_in(state.held_up.front());
  }

  // They stood on a place if those ahead of it had not all gone by the time that they could be
  // there.
  void record(std::uint32_t number, const Walker& walker) {
    const Line& line = lines_.lines[number];
    Queues::Record& record = result_.records[number];
    const auto rank = std::ssize(record.times);
    result_.ranks[result_.first_ranks[walker.leg] + walker.member] =
        static_cast<std::uint32_t>(rank);
    record.times.push_back(now_);
    record.longest_wait = std::max(record.longest_wait, now_ - walker.arrival);
    record.total_wait += now_ - walker.arrival;
    const auto stood_on = [&](std::int64_t place) {
      return record.times[rank + 1 - place] >
             walker.arrival - line.pace * line.room.metres_to(place);
    };
    const std::int64_t most =
        now_ > walker.arrival ? std::min<std::int64_t>(rank + 1, line.places) : 0;
    std::int64_t place = std::min<std::int64_t>(rank == 0 ? 0 : record.places.back(), most);
    while (place < most && stood_on(place + 1)) ++place;
    while (place > 0 && !stood_on(place)) --place;
    record.places.push_back(static_cast<std::uint32_t>(place));
  }

  std::span<const Party> parties_;
  const Lines& lines_;
  ProgressMeter& progress_;
  Queues& result_;
  std::vector<LineState> states_;
  std::vector<double> free_from_;                                 // by opening, for both its sides
  LeastFirst<std::tuple<double, double, std::uint32_t>> events_;  // time, arrival and line
  double now_ = -kNever;
};

}  // namespace

Queues::Queues(const Site& site, std::span<const Party> parties, const Lines& lines,
               ProgressMeter& progress) {
  Simulation(site, parties, lines, progress, *this).run();
}

}  // namespace wayout::crowd
