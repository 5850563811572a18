#include "grid/door_layer.hpp"

#include <algorithm>
#include <limits>

#include "grid/layers.hpp"

namespace wayout {

DisjointSets joined_parts(const std::vector<DoorLayer::Part>& parts) {
  DisjointSets patches(parts.size());
  for (std::uint32_t index = 1, above = 0; index < parts.size(); ++index) {
    const auto [row, col] = parts[index].cell;
    const auto join_if_at = [&](std::uint32_t other, Position cell) {
      if (parts[other].cell == cell && parts[other].door == parts[index].door)
        patches.unite(other, index);
    };
    while (parts[above].cell < Position{row - 1, col}) ++above;
    join_if_at(above, {row - 1, col});
    join_if_at(index - 1, {row, col - 1});
  }
  return patches;
}

void split_into_patches(DoorLayer& layer) {
  DisjointSets patches = joined_parts(layer.parts);
  std::vector<std::uint32_t> costs;
  for (std::uint32_t part = 0; part < layer.parts.size(); ++part) {
    std::uint32_t& door = layer.parts[part].door;
    if (const std::uint32_t first = patches.find(part); first == part) {
      costs.push_back(layer.costs[door]);
      door = static_cast<std::uint32_t>(costs.size() - 1);
    } else {
      door = layer.parts[first].door;
    }
  }
  layer.costs = std::move(costs);
}

std::vector<Position> patch_centres(const DoorLayer& layer) {
  struct Tally {
    double cells = 0;
    double row_sum = 0;
    double col_sum = 0;
    double least_offset = std::numeric_limits<double>::infinity();
  };
  std::vector<Tally> patches(layer.costs.size());
  for (const auto& [cell, door] : layer.parts) {
    patches[door].cells += 1;
    patches[door].row_sum += cell.row;
    patches[door].col_sum += cell.col;
  }
  std::vector<Position> centres(patches.size());
  for (const auto& [cell, door] : layer.parts) {
    Tally& patch = patches[door];
    // Scaled by the count, so that no division breaks a tie.
    const double down = cell.row * patch.cells - patch.row_sum;
    const double across = cell.col * patch.cells - patch.col_sum;
    const double offset = down * down + across * across;
    if (offset >= patch.least_offset) continue;
    patch.least_offset = offset;
    centres[door] = cell;
  }
  return centres;
}

void repair_door_layer(Map& map) {
  std::erase_if(map.door_layer.parts,
                [&](const DoorLayer::Part& part) { return map.at(part.cell) != Cell::door; });
  DoorLayer& layer = map.door_layer;
  split_into_patches(layer);
  // A map without entries is solved faster.
  if (std::ranges::count(layer.costs, 1U) == std::ssize(layer.parts)) layer = {};
}

void list_every_door(Map& map) {
  DoorLayer& layer = map.door_layer;
  const auto listed = std::ssize(layer.parts);
  Layers::of(map).doors.for_each([&](Position cell) {
    if (std::ranges::binary_search(layer.parts.begin(), layer.parts.begin() + listed, cell, {},
                                   &DoorLayer::Part::cell))
      return;
    layer.parts.push_back({cell, static_cast<std::uint32_t>(layer.costs.size())});
    layer.costs.push_back(1);
  });
  std::ranges::sort(layer.parts, {}, &DoorLayer::Part::cell);
  split_into_patches(layer);
}

}  // namespace wayout
