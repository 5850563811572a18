#include "options/values.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "gis/file_parts.hpp"
#include "io/words.hpp"
#include "options/table.hpp"
#include "wayout/error.hpp"

namespace wayout {
namespace {

using Kind = Option::Kind;

struct UnitName {
  std::array<std::string_view, 3> names;
  double seconds;
};
constexpr std::array<UnitName, 4> kUnitNames{{{{"tick", "tick", "ticks"}, 0},
                                              {{"s", "second", "seconds"}, 1},
                                              {{"min", "minute", "minutes"}, 60},
                                              {{"h", "hour", "hours"}, 3600}}};

const UnitName* find_unit(std::string_view word) {
  for (const UnitName& unit : kUnitNames)
    if (std::ranges::count(unit.names, word) != 0) return &unit;
  return nullptr;
}

std::vector<std::string_view> choices_of(const Option& option) {
  std::vector<std::string_view> words;
  for (std::size_t first = 0; first <= option.unit.size(); first += words.back().size() + 1)
    words.push_back(option.unit.substr(first, option.unit.find('|', first) - first));
  return words;
}

[[noreturn]] void refuse(const Option& option, std::string_view text, std::string_view wanted) {
  throw Error(fmt::format("{} is {}; give {}", mention(option.name), io::excerpt(text), wanted));
}

std::string parse_choice(const Option& option, const std::string& text) {
  std::string word = text;
  std::ranges::replace(word, '_', '-');
  if (const UnitName* const unit = option.kind == Kind::time_unit ? find_unit(word) : nullptr)
    word = unit->names[0];
  if (choice_index(option, word)) return word;
  const std::vector<std::string_view> words = choices_of(option);
  std::string list(words.front());
  for (std::size_t i = 1; i < words.size(); ++i)
    list += fmt::format("{}{}", i + 1 < words.size() ? ", " : " or ", words[i]);
  throw Error(fmt::format("{} is {}; {} {}", mention(option.name), io::excerpt(text),
                          words.size() == 2 ? "choose" : "give", list));
}

std::int64_t parse_integer(const Option& option, std::string_view text) {
  std::int64_t number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault == std::errc() && end == text.data() + text.size()) return number;
  refuse(option, text,
         fault == std::errc::result_out_of_range ? "a smaller whole number" : "a whole number");
}

std::optional<Position> parse_position(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto row = parse_index(text.substr(0, comma));
  const auto col = parse_index(text.substr(comma + 1));
  if (!row || !col) return std::nullopt;
  return Position{*row, *col};
}

// The floor and the corners of "R,C", "R,C:R,C" or "F/R,C:R,C".
std::pair<std::int32_t, Rectangle> parse_place(std::string_view option, std::string_view text) {
  const auto floor_before = [](std::string_view& corner, std::optional<std::int32_t> otherwise) {
    const std::size_t slash = corner.find('/');
    if (slash == std::string_view::npos) return otherwise;
    return parse_index(std::exchange(corner, corner.substr(slash + 1)).substr(0, slash));
  };
  const std::size_t colon = text.find(':');
  std::string_view one = text.substr(0, colon);
  std::string_view other = colon == std::string_view::npos ? one : text.substr(colon + 1);
  const std::optional<std::int32_t> floor = floor_before(one, 0);
  const bool on_one_floor = floor_before(other, floor) == floor;
  const auto first = parse_position(one);
  const auto last = parse_position(other);
  if (floor && on_one_floor && first && last) return {*floor, {*first, *last}};
  throw Error(fmt::format(
      "{} is not a place on the map; give ROW,COL such as 3,12, or two "
      "corners such as 3,12:5,20, in whole cells from 0,0 at the top left{}",
      mention(option, text),
      text.find('/') == std::string_view::npos ? "" : ", after one floor, as in 1/3,12:5,20"));
}

// The seconds in "90s", "10min" or "1.5 h". Empty for anything else, a bare number included.
std::optional<double> parse_duration(std::string_view text) {
  const std::size_t end = text.find_last_of("0123456789.") + 1;
  const std::optional<double> number = io::parse_real(text.substr(0, end));
  const UnitName* const unit = find_unit(io::stripped(text.substr(end)));
  if (!number || unit == nullptr || unit->seconds == 0) return std::nullopt;
  return *number * unit->seconds;
}

std::vector<double> parse_numbers(const Option& option, std::string_view list) {
  std::vector<double> numbers;
  for (std::size_t first = 0; first <= list.size();) {
    const std::size_t end = std::min(list.find(',', first), list.size());
    const std::optional<double> number =
        io::parse_real(io::stripped(list.substr(first, end - first)));
    if (!number) refuse(option, list, "numbers with commas between them, such as 0.9,1.4");
    numbers.push_back(*number);
    first = end + 1;
  }
  return numbers;
}

Value from_text(const Option& option, const std::string& text) {
  switch (option.kind) {
    case Kind::toggle:
      refuse(option, text, "true or false");
    case Kind::integer:
      return parse_integer(option, text);
    case Kind::number:
      if (const std::optional<double> number = io::parse_real(text)) return *number;
      refuse(option, text, "a number such as 2.5, with no unit");
    case Kind::time:
      if (const std::optional<double> number = io::parse_real(text)) return *number;
      if (parse_duration(text)) return text;
      refuse(option, text, "a number such as 2.5, or a time such as 90s, 10min or 2h");
    case Kind::time_unit:
    case Kind::choice:
      return parse_choice(option, text);
    case Kind::place:
      // A `Rectangle` has no floor.
      if (const auto [floor, corners] = parse_place(option.name, text); floor == 0) return corners;
      return text;
    case Kind::per_cell:
      if (const std::optional<double> number = io::parse_real(text)) return *number;
      return text;
    default:
      return text;
  }
}

bool fits(const Option& option, const Value& value) {
  const Kind kind = option.kind;
  const bool takes_number = kind == Kind::number || kind == Kind::time || kind == Kind::per_cell;
  const bool takes_raster = kind == Kind::raster || kind == Kind::place || kind == Kind::features ||
                            kind == Kind::per_cell;
  return (std::holds_alternative<bool>(value) && kind == Kind::toggle) ||
         (std::holds_alternative<std::int64_t>(value) && kind == Kind::integer) ||
         (std::holds_alternative<double>(value) && takes_number) ||
         (std::holds_alternative<Rectangle>(value) && kind == Kind::place) ||
         (std::holds_alternative<Raster>(value) && takes_raster) ||
         (std::holds_alternative<GeoJson>(value) &&
          (kind == Kind::points || kind == Kind::features)) ||
         (std::holds_alternative<MapText>(value) && kind == Kind::file && !option.by_floor) ||
         (std::holds_alternative<SpeedTable>(value) && kind == Kind::speed_table);
}

}  // namespace

std::string mention(std::string_view name, std::string_view value) {
  return fmt::format("⟦{}{}{}⟧", name, value.empty() ? "" : " ", value);
}

std::optional<std::size_t> choice_index(const Option& option, std::string_view word) {
  const std::vector<std::string_view> words = choices_of(option);
  const auto found = std::ranges::find(words, word);
  return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
}

std::optional<std::int32_t> parse_index(std::string_view text) {
  text = io::stripped(text);
  std::int32_t index = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), index);
  if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return index;
}

std::optional<std::int32_t> take_floor(Value& value) {
  std::string* const text = std::get_if<std::string>(&value);
  const std::size_t sign = text == nullptr ? std::string::npos : text->find('=');
  if (sign == std::string::npos) return std::nullopt;
  const std::optional<std::int32_t> floor = parse_index(text->substr(0, sign));
  if (!floor || gis::exists(gis::FilePart::of(*text).path)) return std::nullopt;
  text->erase(0, sign + 1);
  return floor;
}

std::uint64_t parse_size(const std::string& text) {
  constexpr double kLargestSize = 0x1p62;
  double number = 0;
  const char* const end = text.data() + text.size();
  std::string unit;
  for (const char* c = text.data() + io::read_real(text, number); c != end; ++c)
    if (*c != ' ') unit += static_cast<char>(std::toupper(static_cast<unsigned char>(*c)));
  if (unit.empty()) unit += 'M';
  const std::size_t power = std::string_view("KMGT").find(unit[0]);
  const std::string_view ending = std::string_view(unit).substr(1);
  if (!(number > 0) || power == std::string_view::npos ||
      !(ending.empty() || ending == "B" || ending == "IB"))
    throw Error(fmt::format("⟦memory_limit⟧ is '{}'; give a size such as 500M or 4G", text));
  const double bytes = std::ldexp(number, 10 * static_cast<int>(power + 1));
  return static_cast<std::uint64_t>(std::min(bytes, kLargestSize));
}

void assign(Inputs& target, Input input) {
  if (const auto* const text = std::get_if<std::string>(&input.value);
      text != nullptr && input.option->kind == Kind::place) {
    const auto [floor, corners] = parse_place(input.option->name, *text);
    input = {input.option, corners, floor};
  }
  target.push_back(std::move(input));
}

void assign(std::optional<double>& target, const Input& input) {
  const double* const number = input.number();
  target = number != nullptr ? *number : parse_duration(std::get<std::string>(input.value));
}

void assign(std::vector<double>& target, const Input& input) {
  target = parse_numbers(*input.option, std::get<std::string>(input.value));
}

std::optional<Value> converted(const Option& option, Value value) {
  if (const std::string* const text = std::get_if<std::string>(&value)) {
    const Kind kind = option.kind;
    if (text->empty() && (kind == Kind::text || kind == Kind::time_unit || kind == Kind::points ||
                          kind == Kind::crs))
      return std::nullopt;
    return from_text(option, *text);
  }
  if (const double* const time = std::get_if<double>(&value))
    if (*time == INFINITY && row_of(option).is(kMayBeNever)) return value;
  if (const Position* const cell = std::get_if<Position>(&value)) value = Rectangle{*cell, *cell};
  if (const auto* const whole = std::get_if<std::int64_t>(&value))
    if (option.kind != Kind::integer) value = static_cast<double>(*whole);
  if (!fits(option, value))
    throw Error(fmt::format("{} has a value of the wrong type; give {}", mention(option.name),
                            option.unit.empty() ? "true or false" : option.unit));
  if (const bool* const on = std::get_if<bool>(&value); on != nullptr && !*on) return std::nullopt;
  return value;
}

}  // namespace wayout
