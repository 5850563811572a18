#pragma once

// Between what users write and the values of options.

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "options/settings.hpp"

namespace wayout {

/// "⟦name⟧" or "⟦name value⟧", for a message.
[[nodiscard]] std::string mention(std::string_view name, std::string_view value = {});

/// `value` as the option's own type. Empty for one that stands for the default, such as `false`.
/// Throws `Error` if it is of the wrong kind.
[[nodiscard]] std::optional<Value> converted(const Option& option, Value value);

/// Takes the "F=" off the text of an option that is given by floor. A file's own name keeps it.
[[nodiscard]] std::optional<std::int32_t> take_floor(Value& value);
[[nodiscard]] std::optional<std::int32_t> parse_index(std::string_view text);

/// The bytes in "500M". Throws `Error` for anything else.
[[nodiscard]] std::uint64_t parse_size(const std::string& text);

/// The place of `word` among the choices of `option`, if it is one.
[[nodiscard]] std::optional<std::size_t> choice_index(const Option& option, std::string_view word);

// Each puts a converted value in a member of `Settings`.
void assign(Inputs& target, Input input);
void assign(std::optional<double>& target, const Input& input);
void assign(std::vector<double>& target, const Input& input);
inline void assign(bool& target, const Input& /*input*/) { target = true; }
inline void assign(std::vector<std::string>& target, const Input& input) {
  target.push_back(std::get<std::string>(input.value));
}
template <typename T>
void assign(std::optional<T>& target, const Input& input) {
  if constexpr (std::is_enum_v<T>) {
    target =
        static_cast<T>(choice_index(*input.option, std::get<std::string>(input.value)).value());
  } else {
    target = std::get<T>(input.value);
  }
}

}  // namespace wayout
