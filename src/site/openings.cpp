#include "site/openings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/floors.hpp"
#include "grid/layers.hpp"
#include "site/patch_width.hpp"
#include "site/scenario_check.hpp"

namespace wayout {
namespace {

BitGrid walkable_cells(const Map& map, const Terrain& terrain) {
  BitGrid open = Layers::of(map).open;
  const field::StepCosts& costs = terrain.costs;
  if (costs.speed.is_constant() && costs.elevation.is_constant()) return open;
  for (Position cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); ++cell.col)
      if (const std::size_t index = terrain.index(cell);
          !(costs.speed[index] >= kSmallestNumber) || std::isnan(costs.elevation[index]))
        open.reset(cell);
  return open;
}

}  // namespace

Openings::Openings(const Map& map, const Scenario& scenario, const TimedModel& model,
                   std::span<const Person> people)
    : map_(&map),
      flow_(scenario.flow),
      edge_(scenario.edge),
      cell_(georeference_of(map, scenario).value_or(Georeference{})),
      open_(walkable_cells(map, model.terrain())),
      doors_(Layers::of(map).doors),
      links_(stair_links(map)),
      stair_of_link_(links_.size(), kNone) {
  add_patches(model);
  add_stairs();
  if (!flow_) return;
  double widest = 2 * edge_;
  for (const Person& person : people)
    widest += static_cast<double>(person.count) / *flow_ / kSlightWait;
  gaps_ = find_gaps(open_, cell_, edge_, std::max(widest, kWidestDoorway));
  std::erase_if(gaps_, [&](const Gap& gap) { return ends_behind_exit(gap); });
  drop_near_twins(gaps_, cell_, edge_, people);
  std::erase_if(gaps_, [&](const Gap& gap) { return gap.width <= 2.001 * edge_ && is_notch(gap); });
}

// A shallow dead end that is no wider than its mouth comes of drawing a wall in cells. Whoever is
// placed in one stands at the wall, and is not shut in.
bool Openings::is_notch(const Gap& gap) const {
  constexpr double kDeepest = 0.5;  // metres
  const bool is_level = gap.from.row == gap.to.row;
  if (!is_level && gap.from.col != gap.to.col) return false;
  const auto ends_within = [&](bool on_left) {
    bool ends = true;
    gap.for_each_side([&](Position left, Position right) {
      Position cell = on_left ? left : right;
      const Position way{(left.row - right.row) * (on_left ? 1 : -1),
                         (left.col - right.col) * (on_left ? 1 : -1)};
      const auto is_in_line = [&](Position at) {
        return is_level ? (at.col < gap.from.col) != (at.col < gap.to.col)
                        : (at.row < gap.from.row) != (at.row < gap.to.row);
      };
      for (double depth = 0; ends && open_.has(cell);
           cell = {cell.row + way.row, cell.col + way.col}) {
        depth += is_level ? cell_.height : cell_.width;
        ends = depth <= kDeepest && way_out_at(cell) == kNone && !stair_ends_.contains(cell) &&
               std::ranges::none_of(cells_beside(cell), [&](Position next) {
                 return open_.has(next) && !is_in_line(next);
               });
      }
    });
    return ends;
  };
  return ends_within(true) || ends_within(false);
}

// A line from a jamb may run through a slanting exit to the wall behind it. Whoever crosses that
// line is out, and has not passed between its two walls.
bool Openings::ends_behind_exit(const Gap& gap) const {
  constexpr double kBehind = 0.25;  // metres, from any floor
  const BitGrid& exits = Layers::of(*map_).exits;
  const auto is_floor = [&](Position cell) { return open_.has(cell) && !exits.has(cell); };
  const auto reach = static_cast<std::int32_t>(
      std::clamp(std::ceil(kBehind / std::min(cell_.width, cell_.height)), 2.0, 100.0));
  const auto is_far_from_floor = [&](Position corner) {
    for (std::int32_t row = corner.row - reach; row < corner.row + reach; ++row)
      for (std::int32_t col = corner.col - reach; col < corner.col + reach; ++col)
        if (is_floor({row, col})) return false;
    return true;
  };
  if (!is_far_from_floor(gap.from) && !is_far_from_floor(gap.to)) return false;
  bool joins_floor = false;
  gap.for_each_side([&](Position left, Position right) {
    joins_floor = joins_floor || (is_floor(left) && is_floor(right));
  });
  return !joins_floor;
}

void Openings::add_patches(const TimedModel& model) {
  const auto add = [&](Opening::Kind kind, std::vector<Position> cells, auto width) {
    std::erase_if(cells, [&](Position cell) { return !open_.test(cell); });
    for (std::vector<Position>& patch : joined_at_corners(cells)) {
      for (const Position cell : patch) ways_out_.emplace_back(cell, patch_count());
      const double metres = width(patch);
      patches_.push_back({kind, metres, std::move(patch)});
    }
    std::ranges::sort(ways_out_);
  };
  std::vector<Position> exits;
  Layers::of(*map_).exits.for_each([&](Position cell) { exits.push_back(cell); });
  add(Opening::Kind::exit, std::move(exits), [&](std::span<const Position> cells) {
    const double front = front_width(cells, open_, cell_);
    const auto [thickness, length] = extent_of(cells, cell_);
    return front < kNever ? std::min(front, length) : thickness;
  });

  const std::int32_t last_row = map_->floor_rows() - 1;
  std::vector<Position> border;
  for (Position cell; cell.row <= last_row; ++cell.row)
    for (cell.col = 0; cell.col < map_->cols();
         cell.col += cell.row % std::max(last_row, 1) == 0 ? 1 : std::max(map_->cols() - 1, 1))
      if (map_->at(cell) != Cell::exit && !model.is_exit(cell) && model.leaving_time(cell) < kNever)
        border.push_back(cell);
  add(Opening::Kind::border, std::move(border), [&](std::span<const Position> cells) {
    const auto level = static_cast<double>(std::ranges::count_if(
        cells, [&](Position cell) { return cell.row == 0 || cell.row == last_row; }));
    return level * cell_.width + (static_cast<double>(cells.size()) - level) * cell_.height;
  });
}

// Marked cells that touch are one stair. Flights stay apart, however near they lie.
void Openings::add_stairs() {
  const auto add = [&](std::vector<StairLink> links, double width) {
    std::vector<Position> foot;
    for (const StairLink& link : links) {
      foot.push_back(link.lower);
      stair_ends_.insert({link.lower, link.upper});
      stair_of_link_[link_between(links_, link.lower, link.upper)] = patch_count();
    }
    patches_.push_back({Opening::Kind::stair, width, std::move(foot), std::move(links)});
  };
  std::vector<Position> marked;
  std::map<std::size_t, std::vector<StairLink>> lanes;
  for (const StairLink& link : links_)
    if (open_.test(link.lower) && open_.test(link.upper))
      link.flight ? lanes[*link.flight].push_back(link) : marked.push_back(link.lower);
  for (const std::vector<Position>& foot : joined_at_corners(marked)) {
    std::vector<StairLink> links;
    links.reserve(foot.size());
    for (const Position cell : foot)
      links.push_back({cell, {cell.row + floor_pitch(*map_), cell.col}});
    add(std::move(links), stair_width(foot));
  }
  for (auto& [number, links] : lanes) {
    const Flight& flight = map_->stairs.flights[number];
    const double share =
        static_cast<double>(links.size()) / static_cast<double>(flight.lanes.size());
    add(std::move(links), flight.width * share);
  }
}

Position Openings::head(Id stair) const {
  return std::ranges::min(links(stair), {}, &StairLink::upper).upper;
}

// A thin patch is the first step, and a thick one the whole flight.
double Openings::stair_width(std::span<const Position> foot) const {
  constexpr double kNarrowestStair = 0.55;  // metres
  constexpr double kThickestLine = 1.8;     // cells, when it slants
  const auto [across, length] = extent_of(foot, cell_);
  const double thickness = std::min(across, waist_of(foot, cell_));
  if (thickness >= std::max(kNarrowestStair, kThickestLine * std::max(cell_.width, cell_.height)))
    return thickness;
  std::vector<Position> head(foot.begin(), foot.end());
  for (Position& cell : head) cell.row += floor_pitch(*map_);
  return std::min({length, front_width(foot, open_, cell_), front_width(head, open_, cell_)});
}

Openings::Id Openings::find(const Index& index, Position cell) {
  const auto found = std::ranges::lower_bound(index, cell, {}, &Index::value_type::first);
  return found != index.end() && found->first == cell ? found->second : kNone;
}

double Openings::capacity(Id opening) const {
  constexpr double kRoundingError = 1e-9;
  if (!flow_) return kNever;
  if (width(opening) * (1 - kRoundingError) <= 2 * edge_) return 0;
  return *flow_ * (width(opening) - 2 * edge_) *
         (kind(opening) == Opening::Kind::stair ? kStairSpeed : 1);
}

Opening Openings::describe(Id opening) const {
  Opening facts{{}, kind(opening), width(opening), capacity(opening)};
  if (!is_gap(opening)) {
    facts.cell = cells(opening).front();
    if (facts.kind == Opening::Kind::stair) facts.flight = links(opening).front().flight;
    return facts;
  }
  facts.cell = {map_->rows(), 0};
  const BitGrid& marks = Layers::of(*map_).doors;
  int unmarked = 0;  // less the marked
  Patches::Id door = Patches::kNone;
  for_each_side(opening, [&](Position left, Position right) {
    facts.cell = std::min(facts.cell, left);
    const Position cell = marks.test(left) ? left : right;
    const Patches::Id here = marks.test(cell) ? doors_.at(cell) : Patches::kNone;
    unmarked += here == Patches::kNone ? 1 : -1;
    door = std::min(door, here);
  });
  if (unmarked < 0) {
    facts.cell = doors_.first_cell(door);
    facts.kind = Opening::Kind::door;
  }
  return facts;
}

std::map<Patches::Id, Openings::Id> Openings::gaps_of_doors() const {
  std::map<Patches::Id, Id> gaps;
  for (Id gap = patch_count(); doors_.size() > 0 && gap < size(); ++gap)
    if (const Opening facts = describe(gap);
        facts.kind == Opening::Kind::door && facts.capacity > 0)
      if (Id& known = gaps.emplace(doors_.at(facts.cell), gap).first->second;
          facts.width < width(known))
        known = gap;
  return gaps;
}

std::vector<Position> Openings::closing_cells(std::span<const Person> people,
                                              double narrowest) const {
  std::vector<Position> walls;
  for (Id opening = 0; opening < size(); ++opening) {
    if (capacity(opening) > 0 && (!is_gap(opening) || width(opening) >= narrowest)) continue;
    if (is_gap(opening)) {
      for_each_side(opening, [&](Position left, Position right) {
        walls.push_back(std::ranges::binary_search(people, left, {}, &Person::start) ? right
                                                                                     : left);
      });
    } else {
      std::ranges::copy(cells(opening), std::back_inserter(walls));
    }
  }
  std::ranges::sort(walls);
  return walls;
}

}  // namespace wayout
