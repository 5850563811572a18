// Step and arrival times are rounded once to whole quanta, so sums are exact in any order, and the
// forward and backward searches agree. Unless all times are whole ticks, a step has at least 2^26
// quanta. They are held in doubles: past 2^53, as with an arrival of 1e38 among ordinary ones,
// times round as doubles do, and the other cells lose nothing.

#include "site/quantum.hpp"

#include <algorithm>
#include <cmath>

#include "grid/straight_walk.hpp"
#include "site/scenario_check.hpp"

namespace wayout {
namespace {

// A second holds this many quanta, times a power of two. Steps such as 0.1 s, 1/3 tick or 1 m at
// 1.4 m/s then need no rounding, so a tie on paper is a tie here.
constexpr double kEverydayDivisors = 9.0 * 625 * 7 * 11 * 13;
constexpr double kLeastQuantaInStep = 0x1p27;
constexpr double kExactSums = 0x1p52;
constexpr double kExactProducts = 0x1p49;  // a product's own error stays well under half a quantum

bool has_only_whole_ticks(const Map& map, const Scenario& scenario) {
  if (has_own_departures(map)) return false;
  const auto is_whole = [](double time) { return time == std::floor(time); };
  return moves_by_ticks(scenario) && is_whole(scenario.delay) && is_whole(scenario.safety) &&
         is_whole(scenario.stair_time.value_or(0)) && is_whole(scenario.door_holds.value_or(0));
}

double quanta_per_time(const Map& map, const Scenario& scenario, double latest_arrival,
                       const field::ByMove& lengths, double fastest) {
  if (has_only_whole_ticks(map, scenario)) return 1;
  const double fire_speed = scenario.fire_speed > 0 ? *scenario.fire_speed : fastest;
  const double latest_given =
      std::max({latest_arrival, scenario.delay + scenario.safety, scenario.stair_time.value_or(0),
                scenario.door_holds.value_or(0)});
  double longest_sum = lengths[4] * map.rows() * map.cols() / fire_speed;
  // No walk that ends after the last arrival can tie with one, so arrivals keep their digits.
  if (latest_arrival > 0) longest_sum = std::min(longest_sum, latest_given * 0x1p4);
  double finest = kExactSums / longest_sum;
  if (latest_given > 0) finest = std::min(finest, kExactProducts / latest_given);
  // And however late an arrival, steps keep theirs. Times past 2^53 quanta round as doubles do.
  const double shortest_step = std::ranges::min(lengths) / std::max(fastest, fire_speed);
  finest = std::max(finest, kLeastQuantaInStep / shortest_step);
  return std::ldexp(kEverydayDivisors, std::ilogb(std::min(finest, 1e150) / kEverydayDivisors));
}

// √2 and √5 must be rounded. If people and fire have speeds in a simple ratio, such as 2 to 3, they
// are rounded so that such steps keep that ratio exactly, and with it their ties.
double keeping_ratio(double half_step, double speed, double fire_speed) {
  constexpr int kSimple = 16;
  for (int parts = 1; parts <= kSimple; ++parts) {
    const double fire_parts = parts * speed / fire_speed;
    if (std::abs(fire_parts - field::whole(fire_parts)) <= 1e-12 * fire_parts)
      return field::whole(2 * half_step / speed / parts) * parts * speed / 2;
  }
  return half_step;
}

}  // namespace

field::ByMove move_lengths(const Georeference& place) {
  field::ByMove lengths{};
  std::ranges::transform(field::kMoves, lengths.begin(), [&](Position move) {
    const double across = move.col * place.cell_width * place.metres_per_unit;
    const double down = move.row * place.cell_height * place.metres_per_unit;
    if (move.row == 0 || move.col == 0) return std::abs(across + down);
    return std::sqrt(across * across + down * down);
  });
  return lengths;
}

Quantum choose_quantum(const Map& map, const Scenario& scenario, Range arrivals, double fastest) {
  Quantum quantum{.time_per_arrival = length_of(scenario.arrival_unit.value_or(TimeUnit{}))};
  // In metres once there is a speed, and in straight steps until then.
  const field::ByMove lengths =
      move_lengths(is_given(scenario.speed) ? *georeference_of(map, scenario) : Georeference{});
  const double latest_arrival =
      std::max({0.0, -arrivals.least, arrivals.greatest}) * quantum.time_per_arrival;
  quantum.per_time = quanta_per_time(map, scenario, latest_arrival, lengths, fastest);
  quantum.per_arrival = quantum.per_time * quantum.time_per_arrival;
  for (int move = 0; move < scenario.moves; ++move) {
    double& half_step = quantum.half_step[move];
    half_step = lengths[move] * quantum.per_time / 2;
    if (field::has_sides(move) && scenario.fire_speed > 0)
      half_step = keeping_ratio(half_step, fastest, *scenario.fire_speed);
  }
  return quantum;
}

}  // namespace wayout
