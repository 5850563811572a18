#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "field/merged_queue.hpp"
#include "site/timed_model.hpp"

namespace wayout::fire {

/// What `field::FieldSearch` finds, for each number of doors that may still be entered. A cell
/// keeps a label only for a count that gives it a later time than all lower counts do.
class DoorCountField {
 public:
  struct Value {
    double time = -kNever;
    Position cause{};  ///< The cell whose arrival, or seed, gives that time.
  };

  /// `terrain` has doors. `walls` has NaN on walls, and must outlive the field.
  DoorCountField(const Terrain& terrain, const TimeField& walls, int most_doors);

  void seed(Position cell, int doors, double time);
  /// One stage of `progress`.
  void run(ProgressMeter& progress);

  /// For somebody who is on `cell` already.
  [[nodiscard]] Value at(Position cell, int doors_left) const;
  /// The fewest doors that give `cell` the time +∞.
  [[nodiscard]] std::optional<int> doors_for_ever(Position cell) const;

 private:
  struct Label {
    Value value;
    int doors = 0;
    std::uint32_t more = 0;  // the cell's label with the next higher count
  };
  struct Offer {
    Value value;
    Position cell;
    int doors;

    bool operator<(const Offer& other) const {
      return value.time > other.value.time ||
             (value.time == other.value.time && doors < other.doors);
    }
  };

  [[nodiscard]] bool is_of_use(Position cell, int doors) const;

  Terrain terrain_;
  const double* walls_;
  int most_doors_;
  std::deque<Label> labels_{Label{}};  // from 1
  ZeroedArray<std::uint32_t> fewest_;  // each cell's label with the lowest count
  field::MergedQueue<Offer> queue_;
};

}  // namespace wayout::fire
