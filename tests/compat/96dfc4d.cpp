// A program written against the first release. It must keep compiling as it is, and keep printing
// 96dfc4d.out. Its structs are filled by position as well as by name, as users' programs may be.

#include <cstdio>
#include <string>
#include <vector>
#include <wayout/wayout.hpp>

namespace {

void print_fire(const wayout::Map& map, const wayout::Scenario& scenario) {
  const wayout::Limits limits{60, 1U << 30, 1, [] { return false; },
                              [](const wayout::Progress&) {}};
  const wayout::FirePlan plan = wayout::escape_fire(map, scenario, limits);
  for (const wayout::Escape& escape : plan.people) {
    const auto [row, col] = escape.start;
    std::printf("fire %d,%d status %d time %.6f deadline %.6f cells %zu set by %d\n", row, col,
                static_cast<int>(escape.status), escape.time, escape.deadline, escape.route.size(),
                escape.deadline_cell ? escape.deadline_cell->col : -1);
  }
  std::printf("fault %s\n", wayout::find_fault(map, plan, scenario).value_or("none").c_str());
}

void print_doors() {
  const wayout::ReadOptions options{
      "text", {"wall=#", "door=+S", "person=@"}, {"S=5"}, wayout::Cell::wall};
  wayout::MapFile file = wayout::parse_maps("#S###\n#@+@#\n###+#\n", options);
  wayout::Map& map = file.maps.at(0);
  map.rules = wayout::Rules{true, true, true, false};
  const wayout::DoorPlan plan = wayout::open_doors(map);
  std::printf("doors %s cost %ld bound %ld optimal %d opened %zu walks %zu fault %s\n",
              file.format.c_str(), static_cast<long>(plan.cost),
              static_cast<long>(plan.lower_bound), static_cast<int>(plan.optimal),
              plan.doors.size(), plan.people.size(),
              wayout::find_fault(map, plan).value_or("none").c_str());
}

void print_margins(const wayout::Map& map, const wayout::Scenario& scenario) {
  using enum wayout::Field;
  for (const wayout::Field field : {deadline, travel_time, lead, arrival}) {
    const wayout::MarginMap margin = wayout::margin_map(map, scenario, field);
    std::printf("margin %d value %.6f cut off %ld last %.6f\n", static_cast<int>(margin.field),
                margin.values.at(1, 1), static_cast<long>(margin.summary.cut_off),
                margin.summary.last_arrival);
  }
}

template <typename Call>
void print_error(Call call) {
  try {
    call();
  } catch (const wayout::Error& error) {
    std::printf("error kind %d line %d\n", static_cast<int>(error.kind()),
                static_cast<int>(error.place().line));
  }
}

}  // namespace

int main() {
  wayout::Map map(3, 4);
  map.write_row(0, std::vector(4, wayout::Cell::wall));
  map.set({1, 3}, wayout::Cell::exit);
  map.add_person({1, 1}, "Ada");
  map.add_person({2, 1});
  map.add_fire({2, 0});
  map.georeference = wayout::Georeference{2, 2, 1, wayout::Georeference::Point{10, 20}, 0, ""};
  std::printf("map %ld walls %zu fires border %d first %s\n",
              static_cast<long>(map.count(wayout::Cell::wall)), map.fires().size(),
              static_cast<int>(map.border_is_way_out()), map.people()[0].name.c_str());
  print_fire(map, {});

  const auto minutes =
      wayout::Raster::of(3, 4, std::vector<float>{1, 1, 1, 1, 2, 3, 2, 1, 4, 4, 4, 4});
  const wayout::Scenario scenario{8, {}, minutes, wayout::TimeUnit::minute, 1.25, 0, 5, 1, false};
  print_fire(map, scenario);
  print_margins(map, scenario);
  print_doors();
  print_error([] { static_cast<void>(wayout::parse_maps("#@#\n#.\n#.#\n")); });
  print_error([] { static_cast<void>(wayout::load_maps("no such file")); });
  print_error([] { static_cast<void>(wayout::load_raster("no such file")); });
  print_error([] { static_cast<void>(wayout::Map(wayout::Map::kMaxSide + 1, 1)); });
}
