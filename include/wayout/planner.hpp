#pragma once

#include <memory>
#include <span>
#include <vector>

#include "wayout/map.hpp"
#include "wayout/route.hpp"
#include "wayout/scenario.hpp"

namespace wayout {

/// Changes to a planner's map, which are made in this order.
struct Edits {
  std::vector<Position> clear{};  ///< These become floor.
  std::vector<Position> wall{};
  std::vector<Position> door{};
  std::vector<Position> exit{};
  std::vector<Position> fire{};  ///< It burns from time 0. One on a wall is ignored.
};

/// Answers many questions about one map that changes, as a game or a robot has them. It keeps what
/// it has worked out, and its memory, so only one thread may use it at a time. The map's own people
/// play no part, and each agent walks as if alone.
///
/// Each call throws `Error` for a cell off the map, and then changes nothing.
class Planner {
 public:
  /// Agents keep `radius` metres from the walls. Throws `Error` as `escape_fire` does, and for a
  /// `flow`, `balance` or `max_doors`.
  explicit Planner(Map map, Scenario scenario = {}, double radius = 0);
  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;
  ~Planner();

  /// Every cell of a quickest route, whatever the exits and the hazard. Empty if there is none.
  /// With 4 or 8 moves on one level floor this is A*. Otherwise each new goal takes a pass over the
  /// map.
  [[nodiscard]] Route route(Position start, Position goal);

  /// Where each of `cells` should step at `time`, in ticks or seconds. Following these steps gets
  /// out everybody who can escape, by a quickest route whenever one is safe. The others head for
  /// the way out that stays open longest. Somebody who is on their way out, or walled in, stays
  /// put.
  ///
  /// It takes a few passes over the map after an edit, and one whenever a way out has closed.
  [[nodiscard]] std::vector<Position> next_steps(std::span<const Position> cells, double time = 0);

  /// Linear in the cells that it changes, with those within the radius. Removing the last exit does
  /// not open the border.
  void edit(const Edits& edits);

  /// With its edits, and the walls as they really stand.
  [[nodiscard]] const Map& map() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace wayout
