#include <algorithm>

#include "convert.hpp"

namespace wayout::python {
namespace {

bool is_made_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

std::string quoted_literal(const std::string& text) {
  std::string literal = "\"";
  for (const char c : text)
    literal += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return literal + '"';
}

// `value` is written as on the command line, and may be a placeholder in capitals.
std::string literal_of(const std::string& option, const std::string& value) {
  using enum Option::Kind;
  const std::span<const Option> table = option_table();
  const auto row = std::ranges::find(table, option, &Option::name);
  const Option::Kind kind = row == table.end() ? text : row->kind;
  if (const std::size_t sign = value.find('='); row != table.end() && row->by_floor && sign > 0 &&
                                                sign != std::string::npos &&
                                                is_made_of(value.substr(0, sign), "0123456789"))
    return "{" + value.substr(0, sign) + ": " + literal_of(option, value.substr(sign + 1)) + "}";
  if (kind != entry && value.find(',') != std::string::npos &&
      is_made_of(value, "-0123456789,/FLROWC")) {
    std::string tuple = "(";
    for (const char c : value) tuple += c == ',' || c == '/' ? std::string(", ") : std::string{c};
    return tuple + ')';
  }
  const bool is_numeric = kind == integer || kind == number || kind == time || kind == per_cell;
  if (is_made_of(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") ||
      (is_numeric && is_made_of(value, "+-.0123456789e")))
    return value;
  return quoted_literal(value);
}

}  // namespace

std::string as_keyword(const Mention& mention) {
  const auto& [option, values] = mention;
  const std::string first = values.empty() ? "" : values.front();
  if (option == "command") return first == "info" ? "print(map)" : "wayout." + first;
  if (option == "output") return "save(" + (values.empty() ? "" : quoted_literal(first)) + ")";
  if (option == "json") return "to_json()";
  std::string list;
  for (const std::string& value : values)
    list += (list.empty() ? "" : ", ") + literal_of(option, value);
  return option + "=" + (values.size() > 1 ? "[" + list + "]" : list);
}

}  // namespace wayout::python
