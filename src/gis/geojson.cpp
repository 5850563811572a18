#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "base/text.hpp"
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
                    : "this is not valid JSON in UTF-8; correct it here, or give ⟦encoding⟧");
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
  if (value == nullptr || value->is_structured() || value->is_null()) return {};
  return value->is_string() ? value->get<std::string>() : value->dump();
}

// The property with the earliest of `keys`, in any case, or null.
const Json* property(const Json& feature, std::string_view keys) {
  const Json* const properties = member(&feature, "properties");
  while (properties != nullptr && properties->is_object() && !keys.empty()) {
    const std::string_view key = keys.substr(0, keys.find(' '));
    for (auto entry = properties->begin(); entry != properties->end(); ++entry)
      if (io::lower_case(entry.key()) == key) return &*entry;
    keys = io::stripped(keys.substr(key.size()));
  }
  return nullptr;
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

// Returns whether it has a geometry.
bool add_feature(FeatureFile& file, const Json& json, std::uint64_t number) {
  const Json* const name = property(json, kNameKeys);
  Feature blank{.name = text_of(name != nullptr ? name : member(&json, "id")), .number = number};
  if (const Json* const floor = property(json, "floor"))
    blank.floor = io::parse_real(text_of(floor)).value_or(NAN);
  for (const auto& [key, value] : {std::pair{"delay", &blank.delay}, {"speed", &blank.speed}})
    if (const std::string text = text_of(property(json, key)); !text.empty())
      *value = io::parse_real(text).value_or(NAN);
  if (const std::string text = text_of(property(json, "capacity")); !text.empty())
    blank.capacity = FeatureFile::parse_count(text);
  blank.exit = text_of(property(json, "exit"));
  // Each of its shapes takes a copy.
  constexpr std::size_t kLongestName = 4096;
  if (std::max(blank.name.size(), blank.exit.size()) > kLongestName)
    file.throw_at(blank, fmt::format("has a name of over {} bytes; shorten it", kLongestName));
  const std::size_t first = file.features.size();
  const Json* const geometry = member(&json, "geometry");
  ShapeReader{file, blank}.add(geometry != nullptr ? geometry : &json);
  const std::span shapes = std::span(file.features).subspan(first);
  if (const Json* const count = property(json, kCountKeys)) {
    file.set_count(blank, FeatureFile::parse_count(text_of(count)));
    // Its shapes share its people.
    for (std::int64_t i = 0; i < std::ssize(shapes); ++i)
      shapes[i].count = (blank.count + std::ssize(shapes) - 1 - i) / std::ssize(shapes);
  }
  return !shapes.empty();
}

}  // namespace

FeatureFile read_geojson(std::string_view text, const std::string& name) {
  const Json root = parse(text, name);
  if (member(&root, "spatialReference") != nullptr || member(&root, "arcs") != nullptr)
    throw NeedsGdal(name, "this is Esri's JSON or TopoJSON");
  FeatureFile file{name};
  const std::string system = text_of(member(member(member(&root, "crs"), "properties"), "name"));
  file.crs = parse_crs(system);
  if (!file.crs && !system.empty())
    file.warnings.push_back(fmt::format("{} names the system {}, which is not known and is ignored",
                                        name, io::excerpt(system)));
  std::uint64_t number = 0;
  std::int64_t empty = 0;
  if (const Json* const features = member(&root, "features")) {
    for (const Json& feature : *features) empty += add_feature(file, feature, ++number) ? 0 : 1;
  } else {
    add_feature(file, root, 1);
  }
  if (empty > 0)
    file.warnings.push_back(
        fmt::format("{} has {} with no geometry, left out", name, counted(empty, "feature")));
  return file;
}

}  // namespace wayout::gis
