#pragma once

// The options that the command line, Python and C++ share, by name.

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "wayout/error.hpp"
#include "wayout/map.hpp"
#include "wayout/raster.hpp"

namespace wayout {

/// `info` reads and edits a map, and solves nothing.
enum class Command : std::uint8_t { info, fire, doors, margin };

/// The cells between two opposite corners, both included.
struct Rectangle {
  Position first;
  Position last;
};

/// Speeds in m/s by land-cover class.
using SpeedTable = std::map<std::int64_t, double>;

/// Features in memory, as the text of a GeoJSON file.
struct GeoJson {
  std::string text;
};

/// A floor in memory, as the text of a map's file.
struct MapText {
  std::string text;
  std::vector<Place> lines{};  ///< Where each line stands in a study file, for errors.
};

using Value = std::variant<bool, std::int64_t, double, std::string, Position, Rectangle, Raster,
                           SpeedTable, GeoJson, MapText>;

/// A row of the option table.
struct Option {
  /// What the option takes. All but a toggle also take text, as the command line writes it.
  enum class Kind : std::uint8_t {
    toggle,
    integer,
    number,
    time,       ///< Ticks or seconds, or text with a unit, as "10min".
    time_unit,  ///< "tick", "s", "min" or "h".
    choice,     ///< One of the words in `unit`.
    text,
    size,   ///< Of memory, as "500M".
    entry,  ///< "KEY=VALUE".
    place,  ///< A `Position` or a `Rectangle`.
    // The rest may name an input file.
    file,
    raster,       ///< A path or a `Raster`.
    per_cell,     ///< A number, a path or a `Raster`.
    points,       ///< The path of a table or a vector file, or `GeoJson`.
    features,     ///< The same, or a mask: a path or a `Raster`.
    speed_table,  ///< A path or a `SpeedTable`.
    crs,          ///< "EPSG:N", WKT, or the path of a .prj file.
  };

  std::string_view name;  ///< The id and the Python keyword. The flag has - for _.
  Kind kind = Kind::toggle;
  std::string_view unit{};  ///< What stands for the value in help: "METRES", or "wall|floor".
  std::string_view help{};  ///< For `spell`.
  std::string_view group{};
  unsigned commands = 0;  ///< A bit for each `Command` that takes it.
  bool repeats = false;
  bool reads_map = false;  ///< It says how to read a map's file, so a map in memory refuses it.
  bool by_floor = false;   ///< In a building it takes a value for each floor, or "F=VALUE".

  [[nodiscard]] constexpr bool is_for(Command command) const {
    return (commands >> static_cast<unsigned>(command) & 1U) != 0;
  }
  [[nodiscard]] constexpr bool names_input() const { return kind >= Kind::file; }
};

/// Every option, in the order of `--help`.
[[nodiscard]] std::span<const Option> option_table();

/// The options of one request: `Options{{"moves", 8}, {"speed", 1.2}, {"wall", "0,5"}}`.
class Options {
 public:
  struct Entry {
    const Option* option;
    std::vector<Value> values;            ///< At least one.
    std::optional<std::int32_t> floor{};  ///< Of an option that is given by floor.
  };

  Options() = default;
  Options(std::initializer_list<std::pair<std::string_view, Value>> values);

  /// Throws `Error` for an unknown name, a value of the wrong kind, or a second value for an
  /// option that does not repeat. A toggle that is false stays unset, but a `border` that is
  /// false sets `no_border`.
  Options& add(std::string_view name, Value value, std::optional<std::int32_t> floor = {});
  /// Replaces any earlier values.
  Options& set(std::string_view name, Value value);
  Options& erase(std::string_view name);
  /// As flags act on a study file: each of `later` replaces its earlier value, or is added to those
  /// of an option that repeats. A toggle that was given as false erases it.
  Options& override_with(const Options& later);

  /// In the order in which they were first given.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Empty if it is not given. Text has become the option's own type: `double` for a number,
  /// `Rectangle` for a place. These three throw `Error` for an unknown name.
  [[nodiscard]] std::span<const Value> all(std::string_view name,
                                           std::optional<std::int32_t> floor = {}) const;
  /// For any floor.
  [[nodiscard]] bool has(std::string_view name) const;
  /// The first value, if there is one and it is a `T`.
  template <typename T>
  [[nodiscard]] std::optional<T> get(std::string_view name) const {
    const std::span<const Value> values = all(name);
    const T* const value = values.empty() ? nullptr : std::get_if<T>(values.data());
    return value != nullptr ? std::optional(*value) : std::nullopt;
  }

 private:
  std::vector<Entry> entries_;
  std::vector<const Option*> switched_off_;
};

}  // namespace wayout
