#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "grid/floors.hpp"
#include "grid/patches.hpp"
#include "site/gaps.hpp"
#include "site/timed_model.hpp"
#include "wayout/fire.hpp"

namespace wayout {

/// Waits shorter than these seconds are not counted at a gap: people who come abreast pass abreast.
constexpr double kSlightWait = 0.5;

/// Every narrowing of a map as it is drawn. Exits, stretches of open border and flights of stairs
/// are patches of cells. Gaps lie between walls, and a door is a gap like any other.
class Openings {
 public:
  using Id = std::uint32_t;
  static constexpr Id kNone = UINT32_MAX;

  /// Gaps that pass all of `people` at once are left out. Without a `flow` there are no gaps, and
  /// no patch has a limit. `map` must outlive this.
  Openings(const Map& map, const Scenario& scenario, const TimedModel& model,
           std::span<const Person> people);

  [[nodiscard]] Id size() const { return patch_count() + static_cast<Id>(gaps_.size()); }
  /// The patches come first.
  [[nodiscard]] Id patch_count() const { return static_cast<Id>(patches_.size()); }
  [[nodiscard]] bool is_gap(Id opening) const { return opening >= patch_count(); }
  [[nodiscard]] Opening::Kind kind(Id opening) const {
    return is_gap(opening) ? Opening::Kind::gap : patches_[opening].kind;
  }
  [[nodiscard]] double width(Id opening) const {
    return is_gap(opening) ? gaps_[opening - patch_count()].width : patches_[opening].width;
  }
  /// Whether a gap is surely a way between two spaces, and no line across one.
  [[nodiscard]] bool is_doorway(Id gap) const {
    constexpr double kNarrowestSpace = 1.25;
    return gaps_[gap - patch_count()].joins_corners || width(gap) <= kNarrowestSpace;
  }
  /// Whether the space before a gap is wider than it, for somebody who comes from its left or
  /// right.
  [[nodiscard]] bool narrows(Id gap, bool from_right) const {
    return is_wider_beside(gaps_[gap - patch_count()], from_right, open_, cell_);
  }
  /// Persons a second: 0 if it is closed.
  [[nodiscard]] double capacity(Id opening) const;
  /// Its cell, kind, width and capacity. A gap that is marked as a door is called one.
  [[nodiscard]] Opening describe(Id opening) const;
  /// The patches of marked doors. They name gaps, and make none.
  [[nodiscard]] const Patches& doors() const { return doors_; }
  /// The narrowest of each door that has one. Linear in the gaps' widths.
  [[nodiscard]] std::map<Patches::Id, Id> gaps_of_doors() const;

  /// Of a patch, in reading order. Those of a stair are at its foot.
  [[nodiscard]] std::span<const Position> cells(Id patch) const { return patches_[patch].cells; }
  /// The exit or the border that holds `cell`, or `kNone`. Logarithmic, like the next.
  [[nodiscard]] Id way_out_at(Position cell) const { return find(ways_out_, cell); }
  /// The stair of a step from one floor to another.
  [[nodiscard]] Id stair_between(Position from, Position to) const {
    return stair_of_link_[link_between(links_, from, to)];
  }
  /// Of a stair, in the order of its cells.
  [[nodiscard]] std::span<const StairLink> links(Id stair) const { return patches_[stair].links; }
  /// The first cell of a stair's upper end.
  [[nodiscard]] Position head(Id stair) const;
  /// Calls `visit(left, right)` for each pair of open cells that a gap runs between.
  template <typename Visit>
  void for_each_side(Id gap, Visit visit) const {
    gaps_[gap - patch_count()].for_each_side([&](Position left, Position right) {
      if (open_.has(left) && open_.has(right)) visit(left, right);
    });
  }

  /// The cells that are wall neither on the map nor in a raster.
  [[nodiscard]] const BitGrid& open() const { return open_; }
  [[nodiscard]] CellSize cell_size() const { return cell_; }
  /// Walls on these close every opening that has no width left, and every gap under `narrowest`
  /// metres. They spare `people` if they can, and are in reading order.
  [[nodiscard]] std::vector<Position> closing_cells(std::span<const Person> people,
                                                    double narrowest = 0) const;

 private:
  struct Part {
    Opening::Kind kind;
    double width;
    std::vector<Position> cells;
    std::vector<StairLink> links{};
  };
  using Index = std::vector<std::pair<Position, Id>>;

  [[nodiscard]] static Id find(const Index& index, Position cell);
  [[nodiscard]] double stair_width(std::span<const Position> foot) const;
  [[nodiscard]] bool is_notch(const Gap& gap) const;
  [[nodiscard]] bool ends_behind_exit(const Gap& gap) const;
  void add_patches(const TimedModel& model);
  void add_stairs();

  const Map* map_;
  std::optional<double> flow_;
  double edge_;
  CellSize cell_;
  BitGrid open_;
  Patches doors_;
  std::vector<Part> patches_;
  Index ways_out_;
  std::vector<StairLink> links_;
  std::vector<Id> stair_of_link_;
  std::set<Position> stair_ends_;
  std::vector<Gap> gaps_;
};

}  // namespace wayout
