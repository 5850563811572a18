#include "options/study.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "gis/crs.hpp"
#include "gis/file_parts.hpp"
#include "gis/frames.hpp"
#include "io/words.hpp"
#include "options/table.hpp"

namespace wayout {
namespace {

bool is_taken(const Option& option, Command command) {
  if (option.is_for(command)) return true;
  // The field may imply a speed, on which other keys depend.
  return command == Command::info && option.is_for(Command::margin) &&
         option.is_for(Command::fire) == option.is_for(Command::doors);
}

void require_file(const Study& study, std::string_view key, const std::string& path) {
  const auto place = study.keys.find(key);
  if (place == study.keys.end() || gis::exists(gis::FilePart::of(path).path)) return;
  throw Error(place->second,
              fmt::format("there is no file {} for \"{}\"; give its path from this file's folder{}",
                          printable(path), key,
                          key == "floor" ? ", or put a floor's rows in a list of their own"
                          : key == "map" ? ", or a list of rows"
                                         : ""));
}

}  // namespace

bool is_study(const Result& result) {
  return result.command == Command::info && result.study && !result.study->file.empty();
}

const std::string* path_in(const Option& option, const Value& value) {
  const std::string* const text = option.names_input() ? std::get_if<std::string>(&value) : nullptr;
  if (text == nullptr || option.kind != Option::Kind::crs) return text;
  return gis::parse_crs(*text) || io::extension_of(*text).empty() ? nullptr : text;
}

Options Study::options_for(Command command) const {
  Options taken = options;
  for (const Options::Entry& entry : options.entries())
    if (!is_taken(*entry.option, command)) taken.erase(entry.option->name);
  return taken;
}

Error Study::placed(const Error& error) const {
  if (!error.place().file.empty()) return error;
  for (const std::string& option : error.options())
    if (const auto key = keys.find(option); key != keys.end())
      return {key->second, error.cause(), error.kind()};
  return error;
}

void Study::change_paths(const std::function<std::string(const std::string&)>& change) {
  if (std::string* const path = std::get_if<std::string>(&map)) *path = change(*path);
  if (std::ranges::none_of(options.entries(), &Option::names_input, &Options::Entry::option))
    return;
  Options changed;
  for (const auto& [option, values, floor] : options.entries())
    for (const Value& value : values) {
      const std::string* const path = path_in(*option, value);
      changed.add(option->name, path != nullptr ? change(*path) : value, floor);
    }
  options = std::move(changed);
}

void require_files(const Study& study, Command command, const Options& flags) {
  if (const std::string* const path = std::get_if<std::string>(&study.map))
    require_file(study, "map", *path);
  for (const auto& [option, values, floor] : study.options.entries()) {
    const bool is_replaced = !option->repeats && !(flags.all(option->name).empty() &&
                                                   flags.all(option->name, floor).empty());
    if (is_replaced || !is_taken(*option, command)) continue;
    for (const Value& value : values) {
      const std::string* const path = path_in(*option, value);
      if (path != nullptr && !row_of(*option).is(kSeries)) require_file(study, option->name, *path);
      if (path == nullptr || !row_of(*option).is(kSeries)) continue;
      try {
        static_cast<void>(gis::list_frames(*path));
      } catch (const Error& error) {
        const auto key = study.keys.find(option->name);
        if (key == study.keys.end()) throw;
        throw Error(key->second, fmt::format("{}: {}", printable(*path), error.cause()));
      }
    }
  }
}

}  // namespace wayout
