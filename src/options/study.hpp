#pragma once

// NAME.wayout: the inputs of a run, as JSON. docs/studies.md gives the format.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>

#include "io/input.hpp"
#include "wayout/run.hpp"

namespace wayout {

struct Study {
  static constexpr std::int64_t kVersion = 1;
  static constexpr std::string_view kExtension = ".wayout";

  /// None, a path, rows of text, or a map that no file holds.
  std::variant<std::monostate, std::string, MapText, std::shared_ptr<const Map>> map{};
  Options options{};                                 ///< For every command.
  std::string file{};                                ///< Empty unless it was read from one.
  std::map<std::string, Place, std::less<>> keys{};  ///< Where each stands in that file.
  std::string unsaved{};  ///< An option that had a raster in memory, which is not kept.

  /// The options that `command` takes. For `info`, those that make the map and its grid too.
  [[nodiscard]] Options options_for(Command command) const;
  /// `error` at the first key that it mentions, if it names no file of its own.
  [[nodiscard]] Error placed(const Error& error) const;
  /// Puts each path through `change`.
  void change_paths(const std::function<std::string(const std::string&)>& change);
};

/// By its extension or its content. It reads nothing off `input`.
[[nodiscard]] bool is_study(io::Input& input);

/// Its paths become relative to the working directory, from `folder`. Throws `Error` with the line
/// of a fault.
[[nodiscard]] Study read_study(io::Input& input, const std::string& folder);

/// Throws `Error` at the key of a file that is missing, unless `flags` replace it or `command`
/// skips it.
void require_files(const Study& study, Command command, const Options& flags);

/// Null unless `value` names a file, or a pattern of files.
[[nodiscard]] const std::string* path_in(const Option& option, const Value& value);

}  // namespace wayout
