#include "gis/time_stamp.hpp"

#include <algorithm>
#include <chrono>
#include <string>

#include "base/text.hpp"
#include "io/words.hpp"

namespace wayout::gis {
namespace {

constexpr std::string_view kDigits = "0123456789";

// "31jan2020…" becomes "2020-1-31…".
std::string with_month_as_number(const std::string& text) {
  constexpr std::string_view kMonths = "janfebmaraprmayjunjulaugsepoctnovdec";
  const std::size_t month = text.size() >= 9 ? kMonths.find(text.substr(2, 3)) : std::string::npos;
  if (month == std::string::npos || month % 3 != 0) return text;
  return fmt::format("{}-{}-{}-{}", text.substr(5, 4), month / 3 + 1, text.substr(0, 2),
                     text.substr(9));
}

// With two for each field but the year. Empty if anything else stands between them.
std::string digits_of(std::string_view text) {
  std::string digits;
  while (!text.empty()) {
    const std::size_t run = std::min(text.find_first_not_of(kDigits), text.size());
    if (run == 0 && std::string_view("-_:. thmsz").find(text[0]) == std::string::npos) return {};
    digits.append(run == 1 ? "0" : "").append(text.substr(0, run));
    text.remove_prefix(std::max<std::size_t>(run, 1));
  }
  return digits;
}

}  // namespace

std::optional<double> parse_time_stamp(std::string_view text) {
  if (text.find_first_of(kDigits) != 0) return std::nullopt;
  std::string digits = digits_of(with_month_as_number(io::lower_case(text)));
  if (digits.size() < 4 || digits.size() > 14 || digits.size() % 2 != 0) return std::nullopt;
  if (digits.size() < 8) digits.insert(0, "19700101");
  digits.resize(14, '0');
  const auto field = [&](std::size_t first, std::size_t size = 2) {
    return std::stoi(digits.substr(first, size));
  };
  const std::chrono::year_month_day date = std::chrono::year(field(0, 4)) / field(4) / field(6);
  if (!date.ok() || field(0, 4) < 1900 || field(0, 4) > 2200 || field(8) > 24 || field(10) > 59 ||
      field(12) > 59)
    return std::nullopt;
  const auto days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
  return ((days * 24 + field(8)) * 60 + field(10)) * 60 + field(12);
}

}  // namespace wayout::gis
