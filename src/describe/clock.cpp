#include "describe/clock.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace wayout::describe {
namespace {

constexpr std::int64_t kMinute = 60;
constexpr std::int64_t kHour = 60 * kMinute;
// Past this, whole numbers lose their last digits.
constexpr double kHuge = 1e15;
// In last digits. The solver's own rounding must not turn 5 s into 5.01 s.
constexpr double kRoundingError = 1e-6;

bool in_ticks(const Scenario& scenario) {
  return std::holds_alternative<std::monostate>(scenario.speed);
}

// Two units at most, since a third would be noise.
std::string in_mixed_units(double time) {
  const std::int64_t seconds = std::llround(time);
  const bool hours = seconds >= kHour;
  const std::int64_t small = hours ? (seconds + kMinute / 2) / kMinute : seconds;
  const std::string text = fmt::format("{} {}", grouped(small / 60), hours ? "h" : "min");
  return small % 60 == 0 ? text : fmt::format("{} {} {}", text, small % 60, hours ? "min" : "s");
}

}  // namespace

Clock::Clock(const Scenario& scenario, std::optional<TimeUnit> wanted)
    : unit_(wanted.value_or(in_ticks(scenario) ? TimeUnit::tick : TimeUnit::second)),
      asked_for_(wanted.has_value()) {}

std::string_view Clock::symbol() const {
  constexpr std::array<std::string_view, 4> kSymbols{"tick", "s", "min", "h"};
  return kSymbols[static_cast<std::size_t>(unit_)];
}

double Clock::value(double time) const { return time / length_of(unit_); }

std::string Clock::text(double time) const {
  const std::string number = rounded(value(time));
  if (unit_ == TimeUnit::tick) return number + (number == "1" ? " tick" : " ticks");
  if (!asked_for_ && time >= 2 * kMinute && time < kHuge) return in_mixed_units(time);
  return fmt::format("{} {}", number, symbol());
}

// What the last digit that `text` shows is worth.
double Clock::last_digit(double time) const {
  if (unit_ != TimeUnit::tick && !asked_for_ && time >= 2 * kMinute)
    return time >= kHour ? kMinute : 1;
  const double size = std::abs(value(time));
  const double step = 0.01 / value(1);
  return size > 0 && size < 1 ? step * std::pow(10, std::floor(std::log10(size))) : step;
}

std::string Clock::deadline_text(double time) const {
  const double step = last_digit(time);
  return text(std::floor(time / step + kRoundingError) * step);
}

std::string Clock::escape_text(double time) const {
  const double step = last_digit(time);
  return text(std::ceil(time / step - kRoundingError) * step);
}

Clock Clock::fitted(double longest) const {
  Clock clock = *this;
  if (unit_ != TimeUnit::second || asked_for_) return clock;
  if (longest >= 5 * kMinute)
    clock.unit_ = longest >= 3 * kHour ? TimeUnit::hour : TimeUnit::minute;
  clock.asked_for_ = true;
  return clock;
}

std::string rounded(double number) {
  const double size = std::abs(number);
  if (size == 0) return "0";
  if (size < 1 || size >= kHuge || std::isnan(size)) return fmt::format("{:.3g}", number);
  const std::int64_t hundredths = std::llround(size * 100);
  std::string text = (number < 0 ? "-" : "") + grouped(hundredths / 100);
  if (hundredths % 100 != 0) text += fmt::format(".{:02}", hundredths % 100);
  if (hundredths % 100 != 0 && text.back() == '0') text.pop_back();
  return text;
}

}  // namespace wayout::describe
