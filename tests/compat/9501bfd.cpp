// A program written against the release that brought in `run`. It must keep compiling as it is, and
// keep printing 9501bfd.out.

#include <cstdio>
#include <memory>
#include <string>
#include <vector>
#include <wayout/wayout.hpp>

namespace {

using wayout::Command;

void print(const wayout::Result& result) {
  std::printf("%s | %s %zu warnings, png %d, page %d\n", wayout::headline(result).c_str(),
              result.format.c_str(), result.warnings.size(),
              static_cast<int>(wayout::to_png(result).starts_with("\x89PNG")),
              static_cast<int>(wayout::to_html(result).size() > to_page_data(result).size()));
  const wayout::Result restored = wayout::restore(wayout::store(result));
  std::printf("restored %d\n", static_cast<int>(to_json(restored) == to_json(result)));
}

void print_requests() {
  wayout::Request request{Command::fire,
                          wayout::FileContent{"E+.F..@.++E"},
                          {{"moves", 4}, {"fire_speed", 0.5}, {"person", wayout::Position{0, 7}}}};
  request.options.set("each_exit", true).add("verify", true).erase("moves");
  request.on_read = [](const wayout::Result& read) { std::printf("read %d\n", read.map->cols()); };
  const wayout::Result fire = wayout::run(request);
  print(fire);
  std::printf("without %zu speed %g moves %d\n", fire.without.size(),
              fire.options.get<double>("fire_speed").value(),
              static_cast<int>(fire.options.has("moves")));
  print(wayout::run({Command::doors, std::cref(fire), {{"in_time", true}}}));

  const auto ticks = wayout::Raster::of(1, 11, std::vector<float>(11, 4));
  const wayout::Options options{{"arrival", ticks}, {"arrival_unit", "tick"}, {"field", "lead"}};
  const wayout::Result margin = wayout::run({Command::margin, std::cref(*fire.map), options});
  print(margin);
  std::printf("lead %g grid %d\n", wayout::shown_values(margin).at(0, 6),
              static_cast<int>(wayout::gives_grid(options)));
}

void print_own_result() {
  wayout::Map ground(1, 4);
  ground.set({0, 0}, wayout::Cell::exit);
  ground.set({0, 1}, wayout::Cell::door);
  ground.stairs.up = {{0, 3}};
  wayout::Map upper(1, 4);
  upper.add_person({0, 0}, "Ada");
  const auto map = std::make_shared<wayout::Map>(wayout::Map::of_floors({{ground, upper}}));
  const wayout::Scenario scenario{.stair_time = 5};
  const wayout::TimedDoorPlan plan = wayout::open_doors_in_time(*map, scenario);
  print({.command = Command::doors,
         .map = map,
         .walkable = map,
         .scenario = scenario,
         .fire = plan.fire,
         .doors = plan.doors});
}

}  // namespace

int main() {
  print_requests();
  print_own_result();
  std::printf("judge %s", wayout::judge("boj4179", "1 2\nJ.\n").output.c_str());
  try {
    static_cast<void>(wayout::run({Command::fire, wayout::FileContent{"@"}, {{"edge", 1}}}));
  } catch (const wayout::Error& error) {
    std::printf("error about %s\n", error.options().at(0).c_str());
  }
}
