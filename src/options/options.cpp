#include "wayout/options.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "options/table.hpp"
#include "options/values.hpp"
#include "wayout/error.hpp"

namespace wayout {

Options::Options(std::initializer_list<std::pair<std::string_view, Value>> values) {
  for (const auto& [name, value] : values) add(name, value);
}

Options& Options::add(std::string_view name, Value value, std::optional<std::int32_t> floor) {
  const Option& option = option_named(name);
  if (floor && !option.by_floor)
    throw Error(mention(name) + " is not given by floor; give one value for the whole building");
  if (!floor && option.by_floor) floor = take_floor(value);
  if (const auto* const text = std::get_if<std::string>(&value); text != nullptr) {
    if (text->empty() && floor)
      throw Error(fmt::format("{} is empty for floor {}; give a value", mention(name), *floor));
    if (*text == "never" && row_of(option).is(kMayBeNever)) value = HUGE_VAL;
  }
  std::optional<Value> own = converted(option, std::move(value));
  if (!own) {
    if (option.kind == Option::Kind::toggle) switched_off_.push_back(&option);
    if (name == "border") set("no_border", true);
    return *this;
  }
  auto entry = std::ranges::find_if(entries_, [&](const Entry& other) {
    return other.option == &option && other.floor == floor;
  });
  if (entry == entries_.end()) {
    entry = entries_.insert(entry, {&option, {}, floor});
  } else if (name == "no_border" && std::ranges::count(switched_off_, find_option("border")) > 0) {
    return *this;
  } else if (!option.repeats) {
    throw Error(fmt::format("{} is given more than once{}; keep one", mention(name),
                            floor ? fmt::format(" for floor {}", *floor) : ""));
  }
  entry->values.push_back(std::move(*own));
  return *this;
}

Options& Options::set(std::string_view name, Value value) {
  return erase(name).add(name, std::move(value));
}

Options& Options::erase(std::string_view name) {
  std::erase_if(entries_, [name](const Entry& entry) { return entry.option->name == name; });
  std::erase(switched_off_, find_option(name));
  return *this;
}

Options& Options::override_with(const Options& later) {
  for (const Option* const toggle : later.switched_off_) erase(toggle->name);
  if (later.has("in_time")) erase("ignore_hazard");
  if (later.has("ignore_hazard")) erase("in_time");
  if (later.has("border")) erase("no_border");
  if (later.has("no_border")) erase("border");
  for (const Entry& entry : later.entries_)
    std::erase_if(entries_, [&](const Entry& own) {
      return own.option == entry.option && !own.option->repeats &&
             (!entry.floor || own.floor == entry.floor);
    });
  for (const auto& [option, values, floor] : later.entries_)
    for (const Value& value : values) add(option->name, value, floor);
  return *this;
}

std::span<const Value> Options::all(std::string_view name,
                                    std::optional<std::int32_t> floor) const {
  const Option* const option = &option_named(name);
  for (const Entry& entry : entries_)
    if (entry.option == option && entry.floor == floor) return entry.values;
  return {};
}

bool Options::has(std::string_view name) const {
  return std::ranges::count(entries_, &option_named(name), &Entry::option) > 0;
}

}  // namespace wayout
