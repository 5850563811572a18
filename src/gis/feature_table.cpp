// Points in a table, and the choice of a reader for features.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "gis/features.hpp"
#include "gis/gdal.hpp"
#include "io/csv.hpp"
#include "io/words.hpp"

namespace wayout::gis {
namespace {

struct Axes {
  io::CsvTable::Names first;
  io::CsvTable::Names second;

  [[nodiscard]] bool are_in(const io::CsvRow& header) const {
    return io::CsvTable::find_column(header, first) && io::CsvTable::find_column(header, second);
  }
};

constexpr Axes kCells{"row", "col column"};
constexpr Axes kPlane{"x easting east xcoord pointx", "y northing north ycoord pointy"};
constexpr Axes kGlobe{"lon long lng longitude", "lat latitude"};

std::int32_t index_in(const io::CsvTable& csv, const io::CsvRow& row, std::size_t column) {
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(csv.whole_number(row, column), INT32_MIN, INT32_MAX));
}

double count_in(const io::CsvTable& csv, const io::CsvRow& row, std::size_t column) {
  const std::string_view cell = row.cell(column);
  const std::size_t point = cell.find_first_not_of("0123456789");
  // Where semicolons separate the cells, a point often groups thousands.
  if (csv.delimiter() == ';' && point >= 1 && point <= 3 && cell[point] == '.' && cell[0] != '0' &&
      cell.size() == point + 4 && io::parse_real(cell))
    throw Error(csv.place(row),
                fmt::format("the point in the count {} may be a decimal one or group "
                            "thousands; write the number without it",
                            io::excerpt(cell)));
  try {
    return csv.number(row, column);
  } catch (const Error&) {  // The column may also hold names.
    return FeatureFile::parse_count(cell);
  }
}

// NaN for what is no number, which is a fault only in a file that needs the column.
double number_in(const io::CsvTable& csv, const io::CsvRow& row, std::size_t column,
                 bool is_count) {
  try {
    return is_count ? count_in(csv, row, column) : csv.number(row, column);
  } catch (const Error&) {
    return NAN;
  }
}

// The headings that "X,Y" names, with longitude first whichever way they were given.
std::pair<std::string, std::string> chosen_headings(const std::string& text) {
  const std::size_t comma = text.find(',');
  std::string x = io::plain_heading(text.substr(0, comma));
  std::string y = comma == std::string::npos ? "" : io::plain_heading(text.substr(comma + 1));
  if (!text.empty() && (x.empty() || y.empty() || x == y || y.find(',') != std::string::npos))
    throw Error(fmt::format("⟦xy_columns⟧ is {}; name two columns, as in ⟦xy_columns lon,lat⟧",
                            io::excerpt(text)));
  if (x.find("lat") != std::string::npos && y.find("lat") == std::string::npos) std::swap(x, y);
  return {x, y};
}

[[noreturn]] void throw_no_header(const io::Input& input, const FeatureOptions& options) {
  const std::string extension = io::lower_case(io::extension_of(input.name()));
  if (!extension.empty() && extension != ".csv" && extension != ".tsv" && extension != ".txt" &&
      gdal_is_installed())
    throw NeedsGdal(input.name(), "this is neither GeoJSON nor a CSV with a header");
  throw Error({input.name(), 1},
              "this is neither GeoJSON nor a CSV with a header that places its points; " +
                  (options.xy_columns.empty()
                       ? "start the table with the line name,x,y or name,row,col, or name its "
                         "columns with ⟦xy_columns X,Y⟧"
                       : fmt::format("it lacks the columns {}, so check ⟦xy_columns⟧",
                                     io::excerpt(options.xy_columns))));
}

FeatureFile read_table(io::Input& input, const FeatureOptions& options) {
  const auto headings = chosen_headings(options.xy_columns);
  const Axes chosen{headings.first, headings.second};
  const auto has_points = [&](const io::CsvRow& row) {
    return chosen.are_in(row) || kCells.are_in(row) || kPlane.are_in(row) || kGlobe.are_in(row);
  };
  std::optional<io::CsvTable> csv = io::CsvTable::read(input, has_points);
  if (!csv) {
    const std::string_view text = input.peek_all();
    const std::string first_line = io::lower_case(text.substr(0, text.find('\n')));
    if (first_line.find("wkt") != std::string::npos || first_line.find("geom") != std::string::npos)
      throw NeedsGdal(input.name(), "this table has shapes as WKT");
    throw_no_header(input, options);
  }
  FeatureFile file{
      .name = input.name(), .is_table = true, .has_chosen_columns = chosen.are_in(csv->header())};
  const bool has_cells = !file.has_chosen_columns && kCells.are_in(csv->header());
  const bool in_degrees = !file.has_chosen_columns && !has_cells && !kPlane.are_in(csv->header());
  const Axes& axes = file.has_chosen_columns ? chosen : in_degrees ? kGlobe : kPlane;
  const auto name = csv->column(kNameKeys);
  const auto count = csv->column(kCountKeys);
  const auto x = csv->column(axes.first);
  const auto y = csv->column(axes.second);
  const auto down = csv->column(kCells.first);
  const auto across = csv->column(kCells.second);
  const auto floor = csv->column("floor");
  const auto exit = csv->column("exit");
  const std::array numbers{std::pair{csv->column("delay"), &Feature::delay},
                           std::pair{csv->column("speed"), &Feature::speed},
                           std::pair{csv->column("capacity"), &Feature::capacity}};
  if (in_degrees) file.crs = crs_of_epsg(kLongitudeLatitude);
  for (const io::CsvRow& row : csv->rows()) {
    Feature& point = file.features.emplace_back(Feature{.number = row.line});
    if (name) point.name = io::without_text_guard(row.cell(*name));
    if (count) file.set_count(point, count_in(*csv, row, *count));
    if (x && y) point.parts.emplace_back(1, Point{csv->number(row, *x), csv->number(row, *y)});
    if (floor) point.floor = count_in(*csv, row, *floor);
    if (exit) point.exit = io::without_text_guard(row.cell(*exit));
    for (const auto& [column, member] : numbers)
      if (column && !row.cell(*column).empty())
        point.*member = number_in(*csv, row, *column, member == &Feature::capacity);
    if (has_cells) point.cell = {index_in(*csv, row, *down), index_in(*csv, row, *across)};
  }
  if (csv->guessed_encoding())
    file.warnings.push_back(fmt::format(
        "{} is not UTF-8, so it was read as Windows-1252; if names look wrong, give ⟦encoding⟧, as "
        "in ⟦encoding CP949⟧",
        file.name));
  return file;
}

}  // namespace

FeatureFile read_features(io::Input& input, const FeatureOptions& options) {
  constexpr std::size_t kTellingBytes = 4096;
  const auto is_binary = [&] {
    return input.peek(kTellingBytes).substr(0, kTellingBytes).find('\0') != std::string_view::npos;
  };
  constexpr std::size_t kLongestStream = std::size_t{64} << 20;
  if (!input.most_left() && !is_binary() && input.peek(kLongestStream + 1).size() > kLongestStream)
    throw Error({input.name()},
                "this stream goes on past 64 MB, the limit for points through a pipe; if it does "
                "end, save it as a file and name that",
                Error::Kind::limit);
  // GeoJSON is UTF-8 by its standard, so it is in the named encoding only if it cannot be that.
  const bool is_json = io::stripped(input.peek(kTellingBytes)).starts_with('{');
  if (!is_binary() && !(is_json && io::is_utf8(input.peek_all())))
    input.name_encoding(options.encoding);
  input.decode_as_text();
  const std::string_view start = io::stripped(input.peek(kTellingBytes));
  const std::string extension = io::lower_case(io::extension_of(input.name()));
  const bool is_zip = extension == ".zip" || extension == ".kmz" || extension == ".shz";
  if ((start.starts_with("PK\3\4") && !is_zip) || extension == ".xls")
    throw Error({input.name()}, "this is not a CSV or a GIS file; save a spreadsheet as CSV");
  const bool has_braces = start.starts_with('{');
  if (start.starts_with('<') || is_binary() || extension == ".geojsonl" || extension == ".geojsons")
    throw NeedsGdal(input.name(), "this is not a CSV or GeoJSON file");
  return has_braces ? read_geojson(input.peek_all(), input.name()) : read_table(input, options);
}

}  // namespace wayout::gis
