#include "crowd/standing_room.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>
#include <tuple>

#include "grid/layers.hpp"

namespace wayout::crowd {
namespace {

constexpr float kMetresAside = 2.01F;

struct Claim {
  float metres;
  std::uint32_t room;
  Position cell;
  Position origin;  ///< In the front.
  float path;       ///< The metres from there in straight steps.
  float longest;    ///< The most that `path` may come to.

  bool operator<(const Claim& other) const {
    return std::tie(metres, room, cell) > std::tie(other.metres, other.room, other.cell);
  }
};

}  // namespace

std::int64_t StandingRoom::places_within(double distance) const {
  constexpr double kRoundingError = 1e-3;
  return places_on(std::ranges::upper_bound(metres, distance + kRoundingError) - metres.begin());
}

double StandingRoom::metres_to(std::int64_t place) const {
  const auto cell = static_cast<std::size_t>(static_cast<double>(place - 1) / places_on_cell);
  return metres.empty() ? 0 : metres[std::min(cell, metres.size() - 1)];
}

void lay_out(std::span<StandingRoom* const> rooms, const Site& site, const Barriers& barriers,
             ProgressMeter& progress) {
  const Openings& openings = site.openings(progress);
  const Terrain& terrain = site.model(progress).terrain();
  const BitGrid& exits = Layers::of(site.drawn()).exits;
  const CellSize size = openings.cell_size();
  BitGrid claimed(openings.open().tiling(), Use::sparse);
  std::priority_queue<Claim> claims;
  const auto offer = [&](const Claim& claim) {
    claimed.set(claim.cell);
    claims.push(claim);
  };
  for (std::uint32_t room = 0; room < rooms.size(); ++room) {
    rooms[room]->places_on_cell = kJamDensity * size.width * size.height;
    for (const Position cell : rooms[room]->front)
      if (!claimed.test(cell) && !exits.test(cell)) offer({0, room, cell, cell, 0, INFINITY});
  }
  while (!claims.empty()) {
    const Claim claim = claims.top();
    claims.pop();
    StandingRoom& room = *rooms[claim.room];
    if (room.places() >= room.people) continue;
    if (claim.metres == 0 || terrain.arrival_time(claim.cell) > room.lost_by) {
      room.cells.push_back(claim.cell);
      room.metres.push_back(claim.metres);
    }
    for (const Position next : cells_beside(claim.cell)) {
      if (!openings.open().has(next) || claimed.test(next) || exits.test(next) ||
          barriers.closed.has(claim.cell, next))
        continue;
      const double path = claim.path + (next.row == claim.cell.row ? size.width : size.height);
      const float longest = barriers.aside.has(claim.cell, next)
                                ? std::min(claim.longest, claim.path + kMetresAside)
                                : claim.longest;
      if (path > longest) continue;
      const double down = (next.row - claim.origin.row) * size.height;
      const double across = (next.col - claim.origin.col) * size.width;
      // As the crow flies, unless the way there is far longer.
      const double metres = std::max({std::sqrt(down * down + across * across),
                                      path / std::numbers::sqrt2, double{claim.metres}});
      offer({static_cast<float>(metres), claim.room, next, claim.origin, static_cast<float>(path),
             longest});
    }
    progress.advance(0, 4);
  }
}

}  // namespace wayout::crowd
