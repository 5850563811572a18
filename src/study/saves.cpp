// A shelter saves somebody exactly if they can reach its cell ahead of the hazard. So one search
// forwards from each cell with lost people on it answers for all sites at once.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <utility>

#include "base/parallel.hpp"
#include "field/reach_search.hpp"
#include "study/fields.hpp"
#include "wayout/error.hpp"

namespace wayout::study {
namespace {

struct LostGroup {
  Position start;
  double people = 0;
};

std::vector<LostGroup> lost_groups(const Map& map, const TimedModel& model,
                                   std::span<const double> deadlines) {
  std::vector<LostGroup> groups;
  for (const Person& person : map.people()) {
    if (person.count == 0 || deadlines[model.terrain().index(person.start)] > model.set_off())
      continue;
    if (groups.empty() || groups.back().start != person.start) groups.push_back({person.start});
    groups.back().people += static_cast<double>(person.count);
  }
  return groups;
}

}  // namespace

void replace_with_saves(const Map& map, const TimedModel& model, std::span<double> field,
                        const Limits& limits, ProgressMeter& progress) {
  if (!map.rules.exits_burn || map.rules.tie_is_safe_at_exit)
    throw Error(
        "⟦field saves⟧ needs exits that burn like any other cell, and this contest's do not; read "
        "the map with ⟦format text⟧, or choose another field");
  const std::vector<LostGroup> groups = lost_groups(map, model, field);
  for (double& value : field)
    if (!std::isnan(value)) value = 0;
  progress.begin_stage(groups.size());

  std::atomic<std::size_t> next = 0;
  std::mutex adding;
  const auto search_groups = [&](ProgressMeter& meter) {
    TimeField times = model.unreached_field();
    field::ReachSearch search(model.terrain(), times.span());
    for (std::size_t done = 0, i = next++; i < groups.size(); i = next++) {
      const std::span<const std::size_t> reached =
          search.from(groups[i].start, model.set_off(), meter);
      meter.advance(i + 1 - std::exchange(done, i + 1), 1);
      const std::scoped_lock lock(adding);
      for (const std::size_t cell : reached) field[cell] += groups[i].people;
    }
  };
  constexpr std::size_t kGroupsForThread = 16;
  const bool threaded = groups.size() >= kGroupsForThread && thread_count(limits.threads) > 1;
  run_both(threaded, [&](std::size_t thread) {
    if (next >= groups.size()) return;
    const Limits silent;  // callbacks run on the calling thread alone
    ProgressMeter unseen(silent, 1);
    try {
      search_groups(thread == 0 ? progress : unseen);
    } catch (...) {
      next = groups.size();
      throw;
    }
  });
}

}  // namespace wayout::study
