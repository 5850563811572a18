// The part of `Markers` that places people.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "gis/extent.hpp"
#include "grid/nearest_floor.hpp"
#include "grid/people.hpp"
#include "io/words.hpp"
#include "load/attributes.hpp"
#include "load/compact_order.hpp"
#include "load/markers.hpp"
#include "load/tally.hpp"
#include "site/scenario_check.hpp"

namespace wayout::loader {
namespace {

// Ten times 0.1 is one person, even in 32-bit floats.
std::int64_t rounded_up(double people) {
  return static_cast<std::int64_t>(std::ceil(people - std::min(people * 1e-7, 0.01)));
}

// Whole people stay where they are. The rest of `total` go evenly along a compact order of the
// fractions, so that each neighbourhood keeps its share.
void make_whole(std::span<double> counts, std::span<const Position> places, std::int64_t total) {
  auto rest = static_cast<double>(total);
  double fractions = 0;
  for (const double count : counts) {
    rest -= std::floor(count);
    fractions += count - std::floor(count);
  }
  if (fractions == 0) return;
  double sum = 0;
  for (const std::size_t i : compact_order(places)) {
    const double before = std::round(sum / fractions * rest);
    sum += counts[i] - std::floor(counts[i]);
    counts[i] = std::floor(counts[i]) + std::round(sum / fractions * rest) - before;
  }
}

void check_people(const gis::FeatureFile& file, const Scenario& scenario) {
  if (file.fault) throw Error(*file.fault);
  if (file.has_delays_in_seconds && !is_given(scenario.speed))
    throw Error({file.name}, "its delays have a unit, but times are in ticks; give ⟦speed⟧");
  if (file.count_column.empty() && file.raster_cols == 0 &&
      std::ranges::count(file.features, gis::Feature::Shape::area, &gis::Feature::shape) > 0)
    throw Error({file.name},
                "no column has a usual name for the number of people in these polygons; " +
                    file.how_to_choose_count());
}

std::string how_counted(const gis::FeatureFile& file) {
  const std::string name = file.name.starts_with("⟦") ? file.name : file_name(file.name);
  const std::string_view row = file.is_table ? "row" : "feature";
  if (file.raster_cols > 0) return fmt::format("Each cell of {} holds its number of people.", name);
  if (file.count_column.empty())
    return fmt::format(
        "Each {} of {} is one person{}.", row, name,
        file.numeric_columns.empty() ? "" : "; for groups, " + file.how_to_choose_count());
  return fmt::format("The column {} of {} is the number of people.", io::excerpt(file.count_column),
                     name);
}

}  // namespace

Person Markers::person_at(const gis::FeatureFile& file, const gis::Feature& feature, Person person,
                          Position cell) {
  // Those of a raster cannot be moved by hand, and count as under it.
  if (file.raster_cols > 0 && bridges_.is_raised(cell)) cell = bridges_.side_near(cell);
  if (bridges_.is_raised(cell))
    file.throw_at(feature, fmt::format("is at {}, and may be on a bridge or in the hazard under "
                                       "it; move it to one side, or to the bridge's end",
                                       to_text(map_, cell)));
  person.start = cell;
  move(person, spot_of(feature, cell));
  if (map_.at(person.start) != Cell::wall) return person;
  const std::optional<Position> floor = nearest_floor(map_, cell);
  const auto nearest = map_.georeference ? snapped(spot_of(feature, cell), HUGE_VAL) : std::nullopt;
  file.throw_at(
      feature, fmt::format("is on the wall at {}; move it to a floor cell{}{}", to_text(map_, cell),
                           floor ? ", such as " + to_text(map_, *floor) : "",
                           nearest ? fmt::format(", or give ⟦snap {:.0f}⟧ or more",
                                                 std::ceil(nearest->metres))
                                   : ""));
}

// The people of a line or an area are spread evenly over its walkable cells.
void Markers::spread(const gis::FeatureFile& file, const gis::Feature& feature,
                     const Person& person, const std::vector<Position>& cells,
                     std::vector<Person>& people) {
  std::vector<Position> open = cells;
  std::erase_if(open, [this](Position cell) { return !has_room(cell); });
  if (open.size() < 2 || person.count == 0) {
    people.push_back(person_at(file, feature, person, most_central(open.empty() ? cells : open)));
    return;
  }
  // Each feature has another offset, so that many with one person do not all favour their middles.
  constexpr double kGoldenRatio = 0.6180339887;
  const double offset = std::fmod(0.5 + kGoldenRatio * static_cast<double>(feature.index), 1);
  const std::int64_t spots = std::min<std::int64_t>(person.count, std::ssize(open));
  const double stretch = static_cast<double>(open.size()) / static_cast<double>(spots);
  const std::vector<std::size_t> order = compact_order(open);
  for (std::int64_t i = 0; i < spots; ++i) {
    const auto along = static_cast<std::size_t>((static_cast<double>(i) + offset) * stretch);
    people.emplace_back(person).start = open[order[std::min(along, open.size() - 1)]];
    people.back().count = person.count / spots + ((i + 1) * (person.count % spots) / spots -
                                                  i * (person.count % spots) / spots);
  }
}

std::int64_t Markers::people_left_out() const {
  return rounded_up(people_on_map_ + people_off_map_) - rounded_up(people_on_map_);
}

// `off` are the people of its features who are off the map.
void Markers::leave_out(const gis::FeatureFile& file, double off, const gis::Feature* first_off) {
  double unplaced = 0;
  for (const gis::Feature& feature : file.unplaced)
    (file.raster_cols > 0 ? off : unplaced) += feature.count;
  if (first_off == nullptr && off > 0 && !file.unplaced.empty()) first_off = file.unplaced.data();
  const auto add = [&](double count, std::string_view why, const gis::Feature* first) {
    const std::int64_t earlier = people_left_out();
    people_off_map_ += count;
    if (first != nullptr)
      warnings_.add(fmt::format("{} has {} {}, left out of every figure; the first is {}",
                                file.name, counted(people_left_out() - earlier, "person", "people"),
                                why, file.label(*first)));
  };
  add(off, "off the grid", first_off);
  if (file.raster_cols == 0 && !file.unplaced.empty())
    add(unplaced, "with no place", file.unplaced.data());
}

std::string Markers::add_people(const gis::FeatureFile& file) {
  check_people(file, scenario_);
  forget_ground();
  const std::int64_t first_index = next_index_ ? *next_index_ : next_person_index(map_);
  next_index_ = first_index + file.rows;
  const std::vector<std::string>& names = map_.exit_names.names;
  const std::set<std::string_view> exit_names(names.begin(), names.end());
  double off = 0;
  const gis::Feature* first_off = nullptr;
  std::vector<const gis::Feature*> placed;
  std::vector<Position> places;
  std::vector<double> counts;
  for (const gis::Feature& feature : file.features) {
    std::vector<Position> cells = cells_of(file, feature, true);
    const auto all = static_cast<double>(cells.size());
    std::erase_if(cells, [this](Position cell) { return !is_covered(cell); });
    double share = cells.empty() ? 0 : static_cast<double>(cells.size()) / all;
    if (share > 0 && feature.shape != gis::Feature::Shape::point)
      share *= gis::share_on(frame_, feature);
    off += feature.count * (1 - share);
    if (share < 1 - 1e-9 && first_off == nullptr) first_off = &feature;
    if (cells.empty()) continue;
    placed.push_back(&feature);
    places.push_back(cells[cells.size() / 2]);
    counts.push_back(feature.count * share);
  }
  const std::int64_t before = rounded_up(people_on_map_);
  people_on_map_ += std::accumulate(counts.begin(), counts.end(), 0.0);
  make_whole(counts, places, rounded_up(people_on_map_) - before);

  std::vector<Person> people;
  Tally stranded;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const gis::Feature& feature = *placed[i];
    Person person = person_of(file, feature, exit_names);
    person.index = first_index + feature.index;
    person.count = static_cast<std::int64_t>(counts[i]);
    // A row that holds nobody stays in the results, so that they join back.
    if (person.count == 0 && (file.raster_cols > 0 || !has_room(places[i]))) continue;
    const std::vector<Position> cells = cells_of(file, feature);
    spread(file, feature, person, cells, people);
    if (!is_walkable(people.back().start)) stranded.add(feature, person.count);
  }
  if (people.empty() && first_off != nullptr) gis::refuse_off_the_map(file, frame_);
  if (file.features.empty()) gis::refuse_off_the_map(file, frame_);
  map_.add_people(std::move(people));

  leave_out(file, off, first_off);
  if (file.empty_counts > 0)
    warnings_.add(fmt::format("{} has {} with nothing in the column {}; each counts as one person",
                              file.name, counted(file.empty_counts, "row"),
                              io::excerpt(file.count_column)));
  if (stranded.first != nullptr)
    warnings_.add(
        fmt::format("{} has {} off walkable ground, and so walled in, first {}; give {}", file.name,
                    counted(stranded.count, "person", "people"), file.label(*stranded.first),
                    snap_ ? "a larger ⟦snap⟧, unless a wall is in the way" : "⟦snap METRES⟧"));
  return how_counted(file);
}

}  // namespace wayout::loader
