#include "gis/geo_keys.hpp"

#include <cmath>
#include <limits>
#include <span>

#include "gis/epsg_units.hpp"
#include "gis/tiff_file.hpp"

namespace wayout::gis {
namespace {

enum class Key : std::uint16_t {
  model_type = 1024,
  raster_type = 1025,
  geographic_system = 2048,
  projected_system = 3072,
  projected_citation = 3073,
  projection_method = 3075,
  linear_unit = 3076,
  linear_unit_size = 3077,
  vertical_system = 4096,
  vertical_unit = 4099,
};

constexpr std::uint16_t kProjectedModel = 1;
constexpr std::uint16_t kGeographicModel = 2;
constexpr std::uint16_t kPixelIsArea = 1;
constexpr std::uint16_t kPixelIsPoint = 2;
constexpr std::uint16_t kUserDefined = 32767;
constexpr std::size_t kEntrySize = 4;
// How ArcGIS and GDAL store WKT that has no code.
constexpr std::string_view kWktLabel = "ESRI PE String = ";

struct Entry {
  std::size_t at;  ///< Of `value`, in the directory.
  std::uint16_t count;
  std::uint16_t value;
};

// `tag` is where the key's value lies, and 0 for the directory itself.
std::optional<Entry> find(const GeoKeys& keys, Key key, std::uint32_t tag = 0) {
  const std::span numbers(keys.directory);
  for (std::size_t at = kEntrySize; at + kEntrySize <= numbers.size(); at += kEntrySize)
    if (numbers[at] == static_cast<std::uint16_t>(key) && numbers[at + 1] == tag)
      return Entry{at + 3, numbers[at + 2], numbers[at + 3]};
  return std::nullopt;
}

std::uint16_t code_at(const GeoKeys& keys, Key key) {
  const std::optional<Entry> entry = find(keys, key);
  return entry ? entry->value : 0;
}

bool is_epsg(int code) { return code > 0 && code < kUserDefined; }

std::optional<Crs> cited_wkt(const GeoKeys& keys) {
  const std::optional<Entry> entry = find(keys, Key::projected_citation, tiff_tag::kGeoText);
  if (!entry || entry->value > keys.text.size()) return std::nullopt;
  std::string_view citation = std::string_view(keys.text).substr(entry->value, entry->count);
  if (!citation.starts_with(kWktLabel)) return std::nullopt;
  citation = citation.substr(0, citation.rfind(']') + 1);
  return citation.empty() ? std::nullopt : parse_crs(citation.substr(kWktLabel.size()));
}

std::optional<double> stated_unit(const GeoKeys& keys) {
  if (const auto metres = metres_of_epsg_unit(code_at(keys, Key::linear_unit))) return metres;
  const std::optional<Entry> size = find(keys, Key::linear_unit_size, tiff_tag::kGeoDoubles);
  if (!size || size->value >= keys.doubles.size()) return std::nullopt;
  const double metres = keys.doubles[size->value];
  return metres > 0 && std::isfinite(metres) ? std::optional(metres) : std::nullopt;
}

// Keys must be added in the order of their ids.
void add(GeoKeys& keys, Key key, std::size_t value, std::uint32_t tag = 0, std::size_t count = 1) {
  if (keys.directory.empty()) keys.directory = {1, 1, 0, 0};
  ++keys.directory[kEntrySize - 1];
  for (const std::size_t number : {static_cast<std::size_t>(key), std::size_t{tag}, count, value})
    keys.directory.push_back(static_cast<std::uint16_t>(number));
}

void add_unit(GeoKeys& keys, double metres) {
  for (const epsg::Unit& unit : epsg::kUnits) {
    if (std::abs(unit.metres / metres - 1) > 1e-12) continue;
    add(keys, Key::linear_unit, unit.code);
    return;
  }
  add(keys, Key::linear_unit, kUserDefined);
  add(keys, Key::linear_unit_size, 0, tiff_tag::kGeoDoubles);
  keys.doubles = {metres};
}

}  // namespace

GeoKeys keys_of(const Georeference& grid) {
  GeoKeys keys;
  if (grid.geo_keys) {
    keys = *grid.geo_keys;
    if (const auto entry = find(keys, Key::raster_type)) keys.directory[entry->at] = kPixelIsArea;
    return keys;
  }
  const int code = epsg_of(grid.crs).value_or(0);
  const bool fits = grid.crs.size() < std::numeric_limits<std::int16_t>::max();
  if (!is_epsg(code) && !(fits && is_wkt(grid.crs))) return keys;
  add(keys, Key::model_type, is_epsg(code) ? kProjectedModel : kUserDefined);
  add(keys, Key::raster_type, kPixelIsArea);
  if (is_epsg(code)) {
    add(keys, Key::projected_system, code);
  } else {
    keys.text = std::string(kWktLabel) + grid.crs + "|";
    add(keys, Key::projected_citation, 0, tiff_tag::kGeoText, keys.text.size());
  }
  add_unit(keys, parse_crs(grid.crs)->metres_per_unit);
  return keys;
}

bool names_heights(const GeoKeys& keys) {
  return find(keys, Key::vertical_system) || find(keys, Key::vertical_unit);
}

bool pixel_is_point(const GeoKeys& keys) {
  return code_at(keys, Key::raster_type) == kPixelIsPoint;
}

bool names_system(const GeoKeys& keys) {
  return code_at(keys, Key::model_type) != 0 || code_at(keys, Key::projected_system) != 0;
}

Crs crs_of(const GeoKeys& keys) {
  const int model = code_at(keys, Key::model_type);
  const int projected = code_at(keys, Key::projected_system);
  const int geographic = code_at(keys, Key::geographic_system);
  if (model == kGeographicModel || (!names_system(keys) && geographic != 0)) {
    Crs crs = is_epsg(geographic) ? crs_of_epsg(geographic) : Crs{};
    crs.metres_per_unit = std::numeric_limits<double>::quiet_NaN();
    return crs;
  }
  Crs crs = is_epsg(projected) ? crs_of_epsg(projected) : cited_wkt(keys).value_or(Crs{});
  const double metres = stated_unit(keys).value_or(crs.metres_per_unit);
  // With another unit than its own, a code no longer names the system.
  if (std::abs(metres / crs.metres_per_unit - 1) > 1e-9) return {.metres_per_unit = metres};
  return crs;
}

}  // namespace wayout::gis
