#include "run/solve.hpp"

#include <stdexcept>
#include <utility>

#include "crowd/queues.hpp"
#include "in_time/in_time.hpp"
#include "study/ensemble.hpp"
#include "study/study.hpp"
#include "wayout/verify.hpp"

namespace wayout::runner {
namespace {

// Reports one run's progress as its part of all the runs.
Limits limits_of_run(const Limits& limits, std::size_t run, std::size_t runs) {
  Limits part = limits;
  if (limits.on_progress)
    part.on_progress = [&limits, run, runs](Progress progress) {
      progress.fraction =
          (static_cast<double>(run) + progress.fraction) / static_cast<double>(runs);
      limits.on_progress(progress);
    };
  return part;
}

void solve_ensemble(std::size_t runs, loader::SiteReader& reader, const Limits& limits,
                    Result& result) {
  study::Ensemble ensemble;
  for (std::size_t run = 0; run < runs; ++run) {
    if (run > 0) {
      result.site.reset();  // Only one hazard is in memory at a time.
      result.scenario.arrival = {};
      result.scenario.arrival = reader.arrival(*result.map, run);
      result.site = std::make_shared<const Site>(result.map, result.walkable, result.scenario);
    }
    ensemble.add(study::margin(*result.site, Field::deadline, limits_of_run(limits, run, runs)));
  }
  result.runs = ensemble.runs();
  result.share = ensemble.share();
  result.margin = std::move(ensemble).worst();
}

void verify_plan(const Result& result) {
  const std::optional<std::string> fault =
      result.doors && result.fire
          ? find_fault(*result.walkable, TimedDoorPlan{*result.doors, *result.fire},
                       result.scenario)
      : result.doors ? find_fault(*result.walkable, *result.doors)
                     : find_fault(*result.walkable, *result.fire, result.scenario);
  if (fault) throw std::logic_error("the verifier rejects the plan: " + *fault);
}

}  // namespace

void solve(const Settings& settings, loader::SiteReader& reader, const Limits& limits,
           Result& result, Warnings& warnings) {
  const Field field = settings.field.value_or(Field::deadline);
  const TimeUnit unit = settings.time_unit.value_or(TimeUnit::tick);
  if (settings.command == Command::fire) {
    result.fire = crowd::escape(*result.site, limits);
  } else if (settings.command == Command::doors && settings.is_timed) {
    TimedDoorPlan plan = in_time::plan_doors(*result.site, limits);
    result.doors = std::move(plan.doors);
    result.fire = std::move(plan.fire);
  } else if (settings.command == Command::doors) {
    result.doors = open_doors(result.site->map(), limits);
  } else if (settings.command == Command::margin && settings.runs() > 1) {
    solve_ensemble(settings.runs(), reader, limits, result);
  } else if (settings.command == Command::margin) {
    result.margin = study::margin(*result.site, field, limits);
  } else {
    return;
  }
  if (result.fire) warnings.add(result.fire->warnings);
  if (result.margin) warnings.add(result.margin->warnings);
  if (settings.verify) verify_plan(result);
  if (settings.limit)
    result.margin->summary.over_limit = study::count_over(*result.margin, *settings.limit, unit);
  if (settings.each_exit)
    result.without = study::exit_losses(*result.site,
                                        {result.margin ? std::optional(field) : std::nullopt,
                                         settings.limit, unit, settings.verify},
                                        limits);
}

}  // namespace wayout::runner
