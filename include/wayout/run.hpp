#pragma once

// All that the command line does, from files and options to a result.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wayout/doors.hpp"
#include "wayout/fire.hpp"
#include "wayout/margin.hpp"
#include "wayout/options.hpp"
#include "wayout/planner.hpp"

namespace wayout {

class Site;
struct Study;

/// A 4-connected patch of safe ground on which somebody's route ends.
struct SafeArea {
  Position cell;  ///< Its first.
  std::int64_t cells = 0;
  std::int64_t people = 0;
};

/// A map and the answer for it: all that text, JSON, a picture or a file is made from.
struct Result {
  Command command = Command::info;
  Options options{};                      ///< As given, but for rasters from memory.
  std::shared_ptr<const Map> map{};       ///< With its edits, and the walls as they really stand.
  std::shared_ptr<const Map> walkable{};  ///< What was solved: `map`, unless a radius changed it.
  Scenario scenario{};                    ///< Of an ensemble: its last run.

  // The answer, by `command`. Its times are ticks or seconds.
  std::optional<FirePlan> fire{};
  std::optional<DoorPlan> doors{};
  std::optional<MarginMap> margin{};  ///< Of an ensemble: each cell's worst value.
  std::int64_t runs = 1;
  std::optional<Raster> share{};  ///< Of an ensemble's runs in which each cell gets out, 0 to 1.

  std::optional<TimeUnit> time_unit{};  ///< To show times in, if one was asked for.
  std::string format{};                 ///< As in `MapFile`.
  std::string title{};                  ///< Usually the name of the map's file.
  std::int64_t case_number = 1;         ///< Of the map, among the `cases` in its file.
  std::int64_t cases = 1;
  std::vector<std::string> warnings{};  ///< All of them, each once, for `spell`.
  std::vector<std::string> inputs{};    ///< The files that were read, which `save` never replaces.
  double solver_seconds = 0;
  std::vector<ExitLoss> without{};  ///< With `each_exit`: the worst first.

  /// The working grid, and then what was changed to bring the inputs onto it. Empty if nothing was.
  std::vector<std::string> grid_notes{};
  std::int64_t people_off_grid = 0;    ///< Left out, by their counts.
  std::vector<std::string> assumed{};  ///< Sentences on how the inputs were read, for `spell`.
  bool has_way_out = true;             ///< False if an edit, an option or the hazard leaves none.
  std::vector<SafeArea> safe_areas{};  ///< With `safe_ground`: the smallest first.

  // The library's own. A result that is made by hand has neither.
  std::shared_ptr<const Site> site{};    ///< The maps and the scenario, prepared for the solvers.
  std::shared_ptr<const Study> study{};  ///< The inputs, for saving as a study file.
};

/// The bytes of a map's file.
struct FileContent {
  std::string_view bytes;
};

/// Nothing, where a raster gives the grid; a path, or "-" for standard input; a file's content; a
/// map; or the map of an earlier result, which is then not copied unless it is edited. A file or a
/// result may be a study.
using MapSource =
    std::variant<std::monostate, std::string, FileContent, std::reference_wrapper<const Map>,
                 std::reference_wrapper<const Result>>;

/// A question. Its callbacks run on the calling thread.
struct Request {
  Command command = Command::fire;
  MapSource map{};
  Options options{};

  std::function<bool()> should_stop{};  ///< As in `Limits`.
  std::function<void(const Progress&)> on_progress{};
  /// Gets each warning as it comes up, so that a later error does not hide it.
  std::function<void(const std::string&)> on_warning{};
  /// Gets the result as it is once the inputs are read, before the search.
  std::function<void(const Result&)> on_read{};

  bool may_get_floors = false;  ///< Stairs on a map of one floor then get no warning.
};

/// Reads the inputs, lines them up, edits the map and solves it. Throws `Error` for bad input, as
/// for an option that the command does not take, or a file of several maps with none chosen.
[[nodiscard]] Result run(const Request& request);

/// The same for each map of a contest file, in order.
void run_each(const Request& request, const std::function<void(Result)>& take);

/// A planner for the map and the options of a request to `Command::fire`, which needs no people.
/// Throws `Error` as `run` does, and for an option that is only about a plan.
[[nodiscard]] Planner planner_for(Request request);

/// Whether `result` is that of `Command::info` for a study file. As a map, it brings the study's
/// options with it, and its files are read again.
[[nodiscard]] bool is_study(const Result& result);

/// Whether `options` name a raster that can stand in for the map.
[[nodiscard]] bool gives_grid(const Options& options);

/// The files that `request` names, with those that belong to them. Reading may find more.
[[nodiscard]] std::vector<std::string> input_files(const Request& request);

}  // namespace wayout
