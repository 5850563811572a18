#include "crowd/evacuation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wayout::crowd {

Evacuation::Evacuation(const Site& site, std::vector<Party> parties, ProgressMeter& progress)
    : site_(&site),
      model_(&site.model(progress)),
      openings_(&site.openings(progress)),
      progress_(&progress),
      parties_(std::move(parties)),
      lines_(site, parties_, progress),
      queues_(site, parties_, lines_, progress),
      fates_(parties_.size()) {
  for (const Line& line : lines_.lines) threats_.push_back(threats_to(line));
  Course course(*model_, openings_->cell_size());
  for (std::size_t party = 0; party < parties_.size(); ++party) {
    if (parties_[party].route.empty()) continue;
    follow(party, course);
    Fate& fate = fates_[party] = judge(party, course);
    progress.advance(0, course.cells().size());
    if (fate.saved == 0) continue;
    fate.last_saved = course.time_out() + total_wait(party, fate.saved - 1);
    saved_ += fate.saved;
    last_ = std::max(last_, fate.last_saved);
  }
}

void Evacuation::follow(std::size_t party, Course& course) const {
  course.follow(site_->map().people()[parties_[party].person], parties_[party].route);
}

double Evacuation::total_wait(std::size_t party, std::int64_t member) const {
  if (lines_.legs_of(party).empty()) return 0;
  const std::size_t leg = lines_.first_legs[party + 1] - 1;
  return passage(leg, member) - lines_.legs[leg].time;
}

std::vector<double> Evacuation::waited(std::size_t party, std::int64_t member,
                                       const Course& course) const {
  std::vector<double> waited(course.cells().size());
  std::size_t step = 1;
  double wait = 0;
  for (std::size_t index = lines_.first_legs[party]; index < lines_.first_legs[party + 1];
       ++index) {
    const Leg& leg = lines_.legs[index];
    const Line& line = lines_.lines[leg.line];
    const std::vector<double>& times = queues_.records[leg.line].times;
    const std::int64_t rank = queues_.rank(index, member);
    const double total = std::max(times[rank] - leg.time, wait);
    for (; step < leg.step; waited[step++] = wait) {
      if (wait == total) continue;
      const std::int64_t nearer =
          line.room.places_within(course.metres(leg.step - 1) - course.metres(step));
      if (nearer <= rank)
        wait =
            std::clamp(times[rank - nearer] - line.last_step - course.time(step - 1), wait, total);
    }
    waited[leg.step] = wait = total;
    step = leg.step + 1;
  }
  for (; step < waited.size(); ++step) waited[step] = wait;
  return waited;
}

std::vector<Evacuation::Threat> Evacuation::threats_to(const Line& line) const {
  std::vector<Threat> threats;
  const auto add = [&](std::int64_t place, Position cell) {
    const double arrival = model_->terrain().arrival_time(cell);
    if (!(arrival < (threats.empty() ? kNever : threats.back().arrival))) return;
    if (!threats.empty() && threats.back().place == place) threats.pop_back();
    threats.push_back({place, arrival, cell});
  };
  if (!model_->has_hazard()) return threats;
  for (std::size_t i = 0; i < line.room.cells.size(); ++i)
    add(line.room.places_on(i) + 1, line.room.cells[i]);
  for (const Position cell : line.stair_ends) add(line.room.places() + 1, cell);
  return threats;
}

// A queue is wider than its routes, so the hazard may reach it from the side.
Slack Evacuation::slack_in_lines(std::size_t party, std::int64_t member) const {
  Slack slack;
  for (std::size_t leg = lines_.first_legs[party]; leg < lines_.first_legs[party + 1]; ++leg) {
    const std::uint32_t line = lines_.legs[leg].line;
    const Queues::Record& record = queues_.records[line];
    const std::int64_t rank = queues_.rank(leg, member);
    for (const auto& [place, arrival, cell] : threats_[line]) {
      if (place > record.places[rank]) break;
      slack.lower_to(
          {arrival - record.times[rank + 1 - place] + lines_.lines[line].last_step, cell});
    }
  }
  return slack;
}

Evacuation::Fate Evacuation::judge(std::size_t party, const Course& course) const {
  const std::int64_t count = parties_[party].count;
  Fate fate{parties_[party].status == Status::escapes ? count : 0};
  if (!model_->has_hazard()) return fate;
  if (lines_.legs_of(party).empty()) {
    fate.of_saved = fate.of_all = course.slack();
    if (!(fate.of_all.time > 0)) fate.saved = 0;
    return fate;
  }
  // Along the route, each member is later than the one before.
  const auto on_route = [&](std::int64_t member) {
    return course.slack(waited(party, member, course));
  };
  fate.of_all = on_route(count - 1);
  for (std::int64_t safe = fate.of_all.time > 0 ? count : 0; safe < fate.saved;) {
    const std::int64_t middle = (safe + fate.saved) / 2;
    on_route(middle).time > 0 ? safe = middle + 1 : fate.saved = middle;
  }
  for (std::int64_t member = 0; member < fate.saved; ++member) {
    const Slack slack = slack_in_lines(party, member);
    fate.of_all.lower_to(slack);
    if (slack.time > 0) {
      fate.of_saved.lower_to(slack);
    } else {
      fate.saved = member;
    }
    progress_->advance(0, 4);
  }
  if (fate.saved == count) {
    fate.of_saved = fate.of_all;
    return fate;
  }
  fate.of_all.lower_to(slack_in_lines(party, count - 1));
  if (fate.saved > 0) fate.of_saved.lower_to(on_route(fate.saved - 1));
  return fate;
}

std::vector<double> Evacuation::last_uses() const {
  const Terrain& terrain = model_->terrain();
  std::vector<double> uses(terrain.size(), NAN);
  const auto use = [&](Position cell, double until) {
    uses[terrain.index(cell)] = std::fmax(uses[terrain.index(cell)], model_->time_of(until));
  };
  Course course(*model_, openings_->cell_size());
  for (std::size_t party = 0; party < parties_.size(); ++party) {
    const auto& [person, count, status, route, deadline, deadline_cell] = parties_[party];
    if (count == 0) continue;
    if (route.empty()) {
      use(site_->map().people()[person].start, kNever);
      continue;
    }
    if (status == Status::no_room) use(route[route.size() > 1 ? route.size() - 2 : 0], kNever);
    follow(party, course);
    const std::vector<double> waits = waited(party, count - 1, course);
    course.for_each_need(waits, use);
    use(course.cells().back(), course.time(waits.size() - 1) + waits.back());
    progress_->advance(0, waits.size());
  }
  for (std::size_t number = 0; number < lines_.lines.size(); ++number) {
    const Line& line = lines_.lines[number];
    const Queues::Record& record = queues_.records[number];
    std::size_t cell = 0;
    for (std::size_t rank = record.times.size(); rank-- > 0;)
      for (std::int64_t place = 0; cell < line.room.cells.size() &&
                                   (place = line.room.places_on(cell) + 1) <= record.places[rank];
           ++cell)
        use(line.room.cells[cell], record.times[rank + 1 - place] - line.last_step);
  }
  return uses;
}

}  // namespace wayout::crowd
