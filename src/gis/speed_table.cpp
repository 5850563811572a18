#include "gis/speed_table.hpp"

#include <cmath>
#include <set>

#include "base/text.hpp"
#include "gis/samples.hpp"
#include "gis/units.hpp"
#include "io/csv.hpp"
#include "io/words.hpp"

namespace wayout::gis {
namespace {

constexpr io::CsvTable::Names kClassNames = "class value code landcover fuel id";
constexpr io::CsvTable::Names kSpeedNames =
    "speed speedms speedm/s speedmps m/s speedkmh speedkm/h speedkph km/h speedmph";

bool has_headings(const io::CsvRow& row) {
  return io::CsvTable::find_column(row, kClassNames) && io::CsvTable::find_column(row, kSpeedNames);
}

bool is_pair_of_numbers(const io::CsvRow& row) {
  return row.cells.size() == 2 && io::parse_real(row.cells[0]) &&
         io::parse_real_with_comma(row.cells[1]);
}

// In m/s. Empty if the heading states none.
std::optional<double> unit_of(const io::CsvTable& csv, std::size_t column) {
  const std::string unit = io::unit_in_heading(csv.header().cell(column), "speed");
  const std::optional<double> size = metres_a_second_in(unit);
  if (size || unit.empty()) return size;
  throw Error(
      csv.place(csv.header()),
      fmt::format("the unit of the column {} is not known; convert it to m/s, and name it speed",
                  io::excerpt(csv.header().cell(column))));
}

// Without a header the table must start at once, or an unknown header would be taken for a title.
io::CsvTable read_csv(io::Input& input) {
  if (std::optional<io::CsvTable> csv = io::CsvTable::read(input, has_headings))
    return std::move(*csv);
  const auto starts_with_numbers = [](const io::CsvRow& row) {
    return row.line == 1 && is_pair_of_numbers(row);
  };
  if (std::optional<io::CsvTable> csv = io::CsvTable::read(input, starts_with_numbers))
    return std::move(*csv);
  throw Error({input.name(), 1},
              "no row names the columns class and speed; start the table with the line "
              "class,speed and give the speeds in m/s");
}

}  // namespace

SpeedTable read_speed_table(io::Input& input) {
  const io::CsvTable csv = read_csv(input);
  const bool headed = has_headings(csv.header());
  const std::size_t class_column = headed ? *csv.column(kClassNames) : 0;
  const std::size_t speed_column = headed ? *csv.column(kSpeedNames) : 1;
  const std::optional<double> unit = headed ? unit_of(csv, speed_column) : std::nullopt;
  SpeedTable table;
  const auto add = [&](const io::CsvRow& row) {
    const std::int64_t cover = csv.whole_number(row, class_column);
    const double speed = csv.number(row, speed_column) * unit.value_or(1);
    if (!unit && speed > kFastestRun)
      throw Error(csv.place(row),
                  fmt::format("nobody walks at {:g} m/s, so these speeds may be in km/h; head the "
                              "column speed (km/h), or speed (m/s) if it is meant",
                              speed));
    if (speed < 0)
      throw Error(csv.place(row),
                  fmt::format("the speed {} is negative; give 0 for a wall", speed));
    if (const double earlier = table.emplace(cover, speed).first->second; earlier != speed)
      throw Error(csv.place(row),
                  fmt::format("class {} has the speed {} already; keep one row", cover, earlier));
  };
  if (!headed) add(csv.header());
  for (const io::CsvRow& row : csv.rows()) add(row);
  return table;
}

Raster speeds_of(const Raster& classes, const SpeedTable& table, const std::string& table_name) {
  constexpr std::size_t kMostListed = 50;
  std::set<std::int64_t> missing;
  const auto speed_of = [&](double cover, Position cell) {
    if (cover != std::floor(cover) || std::abs(cover) > 1e15)
      throw Error({classes.name},
                  fmt::format("{} holds {:g}, but a class is a whole number; leave out "
                              "⟦speed_table⟧ if these are speeds, or give the classes as they were "
                              "before any resampling",
                              to_text(cell), cover));
    const auto entry = table.find(static_cast<std::int64_t>(cover));
    if (entry != table.end()) return entry->second;
    if (missing.size() < kMostListed) missing.insert(static_cast<std::int64_t>(cover));
    return 0.0;
  };
  Raster speeds = transformed(classes, [&](std::int32_t row, std::span<double> numbers) {
    // Neighbours mostly share a class.
    double cover = std::nan("");
    double speed = 0;
    for (std::int32_t col = 0; col < classes.cols; ++col) {
      if (std::isnan(numbers[col])) continue;
      if (numbers[col] != cover) speed = speed_of(cover = numbers[col], {row, col});
      numbers[col] = speed;
    }
  });
  if (missing.empty()) return speeds;
  std::string list;
  for (const std::int64_t cover : missing) list += fmt::format(" {},", cover);
  list.pop_back();
  throw Error({table_name},
              fmt::format("{} has {}{}{} with no speed here; add a row for each, with 0 for a wall",
                          classes.name, missing.size() == 1 ? "class" : "classes", list,
                          missing.size() == kMostListed ? " and perhaps more" : ""));
}

}  // namespace wayout::gis
