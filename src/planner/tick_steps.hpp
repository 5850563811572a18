#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wayout/map.hpp"
#include "wayout/scenario.hpp"

namespace wayout::planner {

/// `Planner::next_steps` in the contest model. There a shortest route to a way out that is reached
/// in time is safe all along, so it takes only two breadth-first searches from the ways out.
class TickSteps {
 public:
  [[nodiscard]] static bool applies(const Map& map, const Scenario& scenario);

  /// Starts anew on `map`, and keeps its memory.
  void reset(const Map& map);
  /// Replaces each of `cells` by its next.
  void step(std::span<Position> cells, double time);

 private:
  struct WayOut {
    std::int32_t closing;
    std::uint32_t cell;
  };

  /// Carries each way out's closing time inwards, less a tick a step, as far as it is asked.
  class Flood {
   public:
    /// `sources` are the latest first. If `are_staggered`, each starts once no cell has a later
    /// time.
    void start(std::span<const std::uint8_t> walls, std::uint32_t pitch,
               std::span<const WayOut> sources, bool are_staggered);
    /// False if it never gets there.
    [[nodiscard]] bool reach(std::uint32_t cell);
    [[nodiscard]] std::int32_t deadline(std::uint32_t cell) const { return deadlines_[cell]; }
    [[nodiscard]] Position step(std::uint32_t cell) const;

   private:
    void add_sources(std::int64_t earliest);

    std::uint32_t pitch_ = 0;
    std::span<const WayOut> sources_;  // that have not started
    std::vector<std::uint8_t> marks_;
    std::vector<std::int32_t> deadlines_;
    std::vector<std::uint32_t> queue_;
    std::size_t head_ = 0;
    std::size_t tail_ = 0;
  };

  [[nodiscard]] std::uint32_t index(Position cell) const {
    return (cell.row + 1) * pitch_ + cell.col;
  }

  // Rows have a wall after their last cell, and there is a row of wall above and below.
  std::uint32_t pitch_ = 0;
  std::vector<std::uint8_t> walls_;
  std::vector<WayOut> ways_out_;
  std::optional<std::size_t> open_;  // how many of them `nearest_` started from
  Flood nearest_;
  bool has_latest_ = false;
  Flood latest_;
};

}  // namespace wayout::planner
