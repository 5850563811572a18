#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace wayout::cli {

/// Declares one command's arguments. It wraps CLI11, which is slow to compile, so that one source
/// file alone includes it. `names` is "--json" or "-o,--output"; without dashes it is positional.
class Flags {
 public:
  explicit Flags(CLI::App& app) : app_(app) {}

  /// The heading in `--help` for the flags that follow.
  void group(std::string heading) { group_ = std::move(heading); }

  void toggle(const std::string& names, bool& target, const std::string& help);
  /// `target` is false after `--name=false`, and empty without the flag.
  void toggle(const std::string& names, std::optional<bool>& target, const std::string& help);

  /// `Value` is `std::string`, `double` or `std::int64_t`, or a `std::optional` of one; or
  /// `std::vector<std::string>`, which makes a flag repeatable and a positional take the rest.
  template <typename Value>
  void value(const std::string& names, const std::string& placeholder, Value& target,
             const std::string& help);

  /// A flag whose values the caller checks, however many and however empty.
  void words(const std::string& name, const std::string& placeholder,
             std::vector<std::string>& target, const std::string& help);

  /// Adds the words after `--` to `target` exactly as they are. CLI11 would split "[a,b]".
  void pass_on(std::vector<std::string>& target) { passed_on_ = &target; }

  /// Throws `Error` for a value that is empty, of the wrong kind or repeated, and otherwise what
  /// `CLI::App::parse` throws.
  void parse(std::span<char*> words);

 private:
  CLI::App& app_;
  std::vector<std::string>* passed_on_ = nullptr;
  std::string group_ = "Options";
};

}  // namespace wayout::cli
