#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <span>

#include "base/text.hpp"
#include "gis/columns.hpp"
#include "gis/extent.hpp"
#include "gis/features.hpp"
#include "gis/gdal.hpp"
#include "io/words.hpp"

namespace wayout::gis {
namespace {

using Json = nlohmann::json;

Json parse(std::string_view text, const std::string& name) {
  try {
    return Json::parse(text, nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte - 1);
    const std::uint64_t line = std::ranges::count(before, '\n') + 1;
    throw Error({name, line, before.size() - before.rfind('\n')},
                error.byte > text.size()
                    ? "the JSON ends before it is complete; copy or export it again"
                    : "this is not valid JSON in UTF-8; correct it here, or save it as UTF-8");
  } catch (const Json::out_of_range&) {
    throw Error({name}, "a number in this JSON is too large; correct it");
  }
}

// Null unless `object` has the member.
const Json* member(const Json* object, const char* key) {
  if (object == nullptr) return nullptr;
  const auto found = object->find(key);
  return found == object->end() || found->is_null() ? nullptr : &*found;
}

std::string text_of(const Json* value) {
  if (value == nullptr || value->is_object() || value->is_null()) return {};
  if (value->is_array() && std::ranges::any_of(*value, &Json::is_structured)) return {};
  return value->is_string() ? value->get<std::string>() : value->dump();
}

// The feature's own `id` stands in for a property of that name.
Attributes attributes_of(std::span<const Json> features, std::vector<std::string>& keys) {
  std::set<std::string_view> seen;
  for (const Json& feature : features) {
    const Json* const properties = member(&feature, "properties");
    if (properties == nullptr || !properties->is_object()) continue;
    for (auto entry = properties->begin(); entry != properties->end(); ++entry)
      if (seen.insert(entry.key()).second) keys.push_back(entry.key());
  }
  if (!seen.contains("id")) keys.emplace_back("id");
  const auto value = [features, &keys](std::size_t row, std::size_t column) {
    const Json* const found = member(member(&features[row], "properties"), keys[column].c_str());
    return found == nullptr && keys[column] == "id" ? member(&features[row], "id") : found;
  };
  return {keys, features.size(),
          [value](std::size_t row, std::size_t column) { return text_of(value(row, column)); },
          [value](std::size_t row, std::size_t column, bool is_count) {
            const std::string text = text_of(value(row, column));
            return is_count ? FeatureFile::parse_count(text) : io::parse_real(text).value_or(NAN);
          }};
}

/// Adds the shapes of one feature to a file.
struct ShapeReader {
  FeatureFile& file;
  const Feature& blank;

  // Calls `visit` for each item that lies `depth` arrays deep.
  void for_each(const Json* json, int depth, const auto& visit) const {
    if (json == nullptr || !json->is_array()) throw_no_coordinates();
    if (depth == 0) visit(*json);
    if (depth > 0)
      for (const Json& item : *json) for_each(&item, depth - 1, visit);
  }

  [[noreturn]] void throw_no_coordinates() const {
    file.throw_at(blank, "lacks its coordinates; give them as two numbers, [x, y]");
  }

  [[nodiscard]] Point point_of(const Json& position) const {
    if (position.size() < 2 || !position[0].is_number() || !position[1].is_number())
      throw_no_coordinates();
    return {position[0].get<double>(), position[1].get<double>()};
  }

  void add_parts(const Json* coordinates, int depth, Feature::Shape shape) const {
    Feature feature = blank;
    feature.shape = shape;
    for_each(coordinates, depth, [&](const Json& positions) {
      if (positions.empty()) return;
      std::vector<Point>& part = feature.parts.emplace_back();
      for_each(&positions, 1, [&](const Json& position) { part.push_back(point_of(position)); });
    });
    if (!feature.parts.empty()) file.features.push_back(std::move(feature));
  }

  void add(const Json* geometry, int nesting = 0) const {
    constexpr int kDeepest = 16;
    std::string type = text_of(member(geometry, "type"));
    const int multi = type.starts_with("Multi") ? 1 : 0;
    if (multi == 1) type.erase(0, std::string_view("Multi").size());
    const Json* const coordinates = member(geometry, "coordinates");
    const Json* const others = member(geometry, "geometries");
    if (type == "Point") {
      for_each(coordinates, multi, [&](const Json& position) {
        file.features.emplace_back(blank).parts.emplace_back(1, point_of(position));
      });
    } else if (type == "LineString") {
      add_parts(coordinates, multi, Feature::Shape::line);
    } else if (type == "Polygon") {
      for_each(coordinates, multi,
               [&](const Json& rings) { add_parts(&rings, 1, Feature::Shape::area); });
    } else if (others != nullptr && nesting < kDeepest) {
      for (const Json& other : *others) add(&other, nesting + 1);
    } else if (!type.empty() && type != "Feature") {
      file.throw_at(blank,
                    fmt::format("is a {}; use points, lines or polygons", io::excerpt(type)));
    }
  }
};

void add_feature(FeatureFile& file, const Json& json, const Feature& blank) {
  // Each of its shapes takes a copy.
  constexpr std::size_t kLongestName = 4096;
  if (std::max(blank.name.size(), blank.exit.size()) > kLongestName)
    file.throw_at(blank, fmt::format("has a name of over {} bytes; shorten it", kLongestName));
  const std::size_t first = file.features.size();
  const Json* const geometry = member(&json, "geometry");
  ShapeReader{file, blank}.add(geometry != nullptr ? geometry : &json);
  const std::span shapes = std::span(file.features).subspan(first);
  if (shapes.empty()) file.unplaced.push_back(blank);
  if (shapes.size() < 2) return;
  // Its shapes share its people by their size.
  double whole = 0;
  for (const Feature& shape : shapes) whole += size_of(shape);
  for (Feature& shape : shapes)
    shape.count *=
        std::isnormal(whole) ? size_of(shape) / whole : 1 / static_cast<double>(shapes.size());
}

}  // namespace

FeatureFile read_geojson(std::string_view text, const std::string& name,
                         const FeatureOptions& options) {
  const Json root = parse(text, name);
  if (member(&root, "spatialReference") != nullptr || member(&root, "arcs") != nullptr)
    throw NeedsGdal(name, "this is Esri's JSON or TopoJSON");
  FeatureFile file{name};
  const std::string system = text_of(member(member(member(&root, "crs"), "properties"), "name"));
  file.crs = parse_crs(system);
  if (!file.crs && !system.empty())
    file.warnings.push_back(fmt::format("{} names the system {}, which is not known and is ignored",
                                        name, io::excerpt(system)));
  std::span<const Json> features(&root, 1);
  if (const Json* const list = member(&root, "features"))
    features = list->is_array() ? list->get_ref<const Json::array_t&>() : std::span<const Json>();
  std::vector<std::string> keys;
  const Attributes table = attributes_of(features, keys);
  const Columns columns(table, options, file);
  for (std::size_t row = 0; row < features.size(); ++row)
    add_feature(file, features[row], columns.feature(row, row + 1));
  return file;
}

}  // namespace wayout::gis
