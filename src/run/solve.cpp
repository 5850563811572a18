#include "run/solve.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/text.hpp"
#include "crowd/crowd.hpp"
#include "fire/fire.hpp"
#include "grid/clearance.hpp"
#include "grid/layers.hpp"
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

// What the hazard's raster leaves in doubt, which only the user can settle.
void warn_of_raster(const Settings& settings, const Site& site, const Limits& limits,
                    Warnings& warnings) {
  constexpr std::size_t kMostNamed = 10;
  const Map& map = site.map();
  if (!settings.has_arrival() || !std::holds_alternative<Raster>(site.scenario().arrival)) return;
  const bool is_outdoors = map.floors() == 1 && !settings.indoors && map.georeference &&
                           CellSize(*map.georeference).width > 1;
  if (is_outdoors && !map.rules.safe_border && !settings.border &&
      study::has_burning_edge(site, limits))
    warnings.add(
        "the edge of the map counts as a way out, but the hazard reaches it; what lies beyond "
        "may be no safer, so name the real ways out with ⟦exits FILE⟧ or ⟦safe_ground⟧");
  // Frames are of water or smoke, and safe ground keeps its distance by itself.
  if (!is_outdoors || !settings.frames.empty() || settings.safe_ground || settings.buffer > 0)
    return;
  const std::vector<const Person*> people = study::near_misses(site, limits);
  for (const Person* const person : std::span(people).first(std::min(people.size(), kMostNamed)))
    warnings.add(fmt::format(
        "{} at {} borders the hazard but is never reached; fire simulators leave "
        "built-up land unburnt, so consider ⟦buffer METRES⟧",
        person->name.empty() ? "the person" : person->name, to_text(map, person->start)));
  if (people.size() > kMostNamed)
    warnings.add("the same goes for " +
                 counted(static_cast<std::int64_t>(people.size() - kMostNamed), "more person",
                         "more people"));
}

void solve_ensemble(const Settings& settings, loader::SiteReader& reader, const Limits& limits,
                    Result& result, Warnings& warnings) {
  study::Ensemble ensemble;
  const std::size_t runs = settings.runs();
  for (std::size_t run = 0; run < runs; ++run) {
    if (run > 0) {
      result.site.reset();  // Only one hazard is in memory at a time.
      result.scenario.arrival = {};
      reader.set_hazard(*result.map, run, result.scenario);
      result.site = std::make_shared<const Site>(result.map, result.walkable, result.scenario);
    }
    ensemble.add(study::margin(*result.site, Field::deadline, limits_of_run(limits, run, runs)));
    warn_of_raster(settings, *result.site, limits, warnings);
    result.has_way_out &= study::has_way_out(*result.site, limits);
  }
  result.runs = ensemble.runs();
  result.share = ensemble.share();
  result.margin = std::move(ensemble).worst();
}

// A Ctrl-C that ended the search for doors or routes asked for this answer, so nothing here may
// stop.
void review(const Settings& settings, Limits limits, Result& result, Warnings& warnings) {
  const Site& site = *result.site;
  if (result.doors || result.scenario.balance) limits.should_stop = {};
  limits.on_progress = {};
  warn_of_raster(settings, site, limits, warnings);
  result.has_way_out = study::has_way_out(site, limits);
  if (!settings.safe_ground || site.map().people().empty()) return;
  const std::optional<FirePlan>& plan = result.margin ? result.margin->crowd : result.fire;
  result.safe_areas = plan ? study::safe_areas(site, *plan, limits)
                           : study::safe_areas(site, fire::escape(site, limits), limits);
}

void verify_plan(const Result& result) {
  const std::optional<std::string> fault =
      result.doors && result.fire
          ? find_fault(*result.walkable, TimedDoorPlan{*result.doors, *result.fire},
                       result.scenario, result.map.get())
      : result.doors
          ? find_fault(*result.walkable, *result.doors)
          : find_fault(*result.walkable, *result.fire, result.scenario, result.map.get());
  if (fault) throw std::logic_error("the verifier rejects the plan: " + *fault);
}

}  // namespace

void solve(const Settings& settings, loader::SiteReader& reader, const Limits& limits,
           Result& result, Warnings& warnings) {
  const Field field = settings.field.value_or(Field::deadline);
  const TimeUnit unit = settings.time_unit.value_or(TimeUnit::tick);
  if (settings.command == Command::fire) {
    result.fire = crowd::escape(*result.site, limits);
  } else if (settings.command == Command::doors &&
             settings.is_timed(Layers::of(*result.map).fires.any())) {
    TimedDoorPlan plan = crowd::plan_doors(*result.site, limits);
    result.doors = std::move(plan.doors);
    result.fire = std::move(plan.fire);
  } else if (settings.command == Command::doors) {
    result.doors = open_doors(result.site->map(), limits);
  } else if (settings.command == Command::margin && settings.runs() > 1) {
    solve_ensemble(settings, reader, limits, result, warnings);
  } else if (settings.command == Command::margin) {
    result.margin = study::margin(*result.site, field, limits);
  } else {
    return;
  }
  if (result.fire) warnings.add(result.fire->warnings);
  if (result.margin) warnings.add(result.margin->warnings);
  if (result.runs == 1) review(settings, limits, result, warnings);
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
