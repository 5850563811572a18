#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "options/table.hpp"
#include "options/values.hpp"
#include "save/save.hpp"
#include "save/stored_layout.hpp"
#include "wayout/error.hpp"

namespace wayout::saver {
namespace {

[[noreturn]] void throw_damaged() {
  throw Error("this pickle is damaged; make it again from its source");
}

class Reader {
 public:
  Reader(std::string_view text, std::uint32_t version) : rest_(text), version_(version) {}

  void operator()(auto&... values) { (read(values), ...); }
  void bytes(void* data, std::size_t size) {
    const std::string_view taken = take(size);
    if (size > 0) std::memcpy(data, taken.data(), size);
  }

  template <typename T>
  [[nodiscard]] T next() {
    T value{};
    read(value);
    return value;
  }

 private:
  /// Takes a record off its reader or, in format 1, reads its fields as they are asked for.
  class Fields {
   public:
    explicit Fields(Reader& reader) : reader_(reader) {
      if (reader.version_ == 1) return;
      for (Reader record(reader.take(reader.next<std::uint64_t>()), reader.version_);
           !record.rest_.empty();) {
        const std::string_view name = record.take(record.next<std::uint8_t>());
        all.emplace_back(name, record.take(record.next<std::uint64_t>()));
      }
    }

    void operator()(std::string_view name, auto& value, auto&&... more) {
      if (reader_.version_ == 1) reader_.read(value);
      for (const auto& [own, content] : all)
        if (own == name) Reader(content, reader_.version_).read(value);
      if constexpr (sizeof...(more) > 0) (*this)(more...);
    }
    void added(auto&&... names_and_values) {
      if (reader_.version_ > 1) (*this)(names_and_values...);
    }

    std::vector<std::pair<std::string_view, std::string_view>> all;

   private:
    Reader& reader_;
  };

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw_damaged();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <typename T>
  void read(T& value) {
    if constexpr (Number<T>) {
      bytes(&value, sizeof value);
    } else if constexpr (std::ranges::range<T>) {
      const auto size = next<std::uint64_t>();
      if (size > rest_.size()) throw_damaged();
      value.resize(size);
      if constexpr (Number<typename T::value_type>) {
        bytes(value.data(), size * sizeof value[0]);
      } else {
        for (auto& item : value) read(item);
      }
    } else if constexpr (requires { layout(*this, value); }) {
      layout(*this, value);
    } else {
      Fields named(*this);
      fields(named, value);
    }
  }

  template <typename T>
  void read(std::optional<T>& value) {
    value = next<bool>() ? std::optional(next<T>()) : std::nullopt;
  }
  void read(std::optional<Map>& map) {
    if (next<bool>()) read(map.emplace(1, 1));
  }
  template <typename T>
  void read(std::shared_ptr<const T>& shared) {
    if (next<bool>()) shared = std::make_shared<const T>(next<T>());
  }
  void read(std::shared_ptr<const Map>& shared) {
    if (auto map = next<std::optional<Map>>())
      shared = std::make_shared<const Map>(std::move(*map));
  }

  template <typename... Kinds>
  void read(std::variant<Kinds...>& value) {
    const auto index = next<std::uint8_t>();
    if (index >= sizeof...(Kinds)) throw_damaged();
    std::uint8_t kind = 0;
    ((kind++ == index ? read(value.template emplace<Kinds>()) : void()), ...);
  }

  void read(SpeedTable& table) {
    for (auto left = next<std::uint64_t>(); left > 0; --left) read(table[next<std::int64_t>()]);
  }

  void read(Raster& raster) {
    const auto rows = next<std::int32_t>();
    const auto cols = next<std::int32_t>();
    auto values = next<std::variant<std::vector<float>, std::vector<double>>>();
    raster =
        std::visit([&](auto& list) { return Raster::of(rows, cols, std::move(list)); }, values);
    (*this)(raster.georeference, raster.name);
  }

  void read(Map& map) {
    const auto rows = next<std::int32_t>();
    map = Map(rows, next<std::int32_t>());
    map.add_people(next<std::vector<Person>>());
    layout_of_cells(*this, map);
    Fields named(*this);
    fields(named, map);
  }

  static std::string_view known(std::string_view name) {
    if (find_option(name) != nullptr) return name;
    throw Error(fmt::format("this pickle has {}, which wayout {} lacks; upgrade wayout",
                            mention(name), WAYOUT_VERSION));
  }

  void read(Options& options) {
    for (const Fields named(*this); const auto& [key, content] : named.all) {
      const std::size_t slash = std::min(key.find('/'), key.size());
      const auto floor = slash < key.size() ? parse_index(key.substr(slash + 1)) : std::nullopt;
      for (Value& value : Reader(content, version_).next<std::vector<Value>>())
        options.add(known(key.substr(0, slash)), std::move(value), floor);
    }
  }

  void read(Scenario& scenario) {
    Fields named(*this);
    if (version_ != 2) {
      fields(named, scenario);
      return;
    }
    Settings settings{.moves = 4};
    for (const auto& [name, content] : named.all) {
      const Option& option = option_named(known(name));
      row_of(option).set(settings, {&option, Reader(content, version_).next<Value>()});
    }
    scenario = scenario_of(settings);
  }

  std::string_view rest_;
  std::uint32_t version_;
};

// Format 1 spelt options as flags.
std::string with_option_ids(std::string text) {
  for (const Option& option : option_table()) {
    const std::string flag = as_flag({std::string(option.name)});
    for (std::size_t at = 0; (at = text.find(flag, at)) != std::string::npos; ++at) {
      const std::size_t end = at + flag.size();
      if (text.find_first_of("abcdefghijklmnopqrstuvwxyz-", end) == end) continue;
      const bool has_value = text.find_first_of(" =", end) == end &&
                             text.find_first_of("-0123456789M", end + 1) == end + 1;
      const std::size_t last = has_value ? text.find_first_of(" ;", end + 1) : end;
      const std::string value = has_value ? text.substr(end + 1, last - end - 1) : "";
      text.replace(at, last - at, mention(option.name, value));
    }
  }
  return text;
}

void read_format_1(Reader& reader, Result& result) {
  std::variant<std::monostate, FirePlan, DoorPlan, MarginMap> answer;
  reader(result.warnings, result.scenario, answer, result.time_unit, result.runs, result.share,
         result.format, result.title);
  for (std::string& warning : result.warnings) warning = with_option_ids(std::move(warning));
  result.command = static_cast<Command>(answer.index());
  if (auto* const plan = std::get_if<FirePlan>(&answer)) result.fire = std::move(*plan);
  if (auto* const plan = std::get_if<DoorPlan>(&answer)) result.doors = std::move(*plan);
  if (auto* const margin = std::get_if<MarginMap>(&answer)) result.margin = std::move(*margin);
}

}  // namespace

Result read_stored(std::string_view bytes) {
  const auto version = Reader(bytes, 1).next<std::uint32_t>();
  if (version > kVersion)
    throw Error(
        fmt::format("this pickle has format {}, but wayout {} reads formats up to {}; "
                    "upgrade wayout",
                    version, WAYOUT_VERSION, kVersion));
  const std::size_t end = bytes.size() - sizeof(std::uint32_t);
  if (Reader(bytes.substr(end), 1).next<std::uint32_t>() != checksum(bytes.substr(0, end)))
    throw_damaged();
  Reader reader(bytes.substr(sizeof version), version);
  Map walkable(1, 1);
  std::optional<Map> drawn;
  reader(walkable, drawn);
  Result result{.walkable = std::make_shared<const Map>(std::move(walkable))};
  result.map = drawn ? std::make_shared<const Map>(std::move(*drawn)) : result.walkable;
  if (version == 1) {
    read_format_1(reader, result);
  } else {
    reader(result);
  }
  if (version > 2) reader(result.study);
  // Stairs were one step long then, and safe ground reached right up to the hazard.
  if (version <= 2) result.scenario.stair_length.reset();
  if (version <= 2 && result.scenario.safe_ground) {
    const Map& map = *result.map;
    result.scenario.near_hazard =
        Raster::of(map.floor_rows(), map.cols(),
                   std::vector<float>(std::size_t{1} * map.floor_rows() * map.cols(), NAN));
  }
  return result;
}

}  // namespace wayout::saver
