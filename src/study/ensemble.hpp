#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wayout/margin.hpp"

namespace wayout::study {

/// Reduces the margin maps of many runs of a hazard to each cell's worst deadline and the share of
/// runs in which it gets out, in 12 bytes a cell. The order of `add` and `merge` changes nothing.
class Ensemble {
 public:
  /// All that an ensemble knows, so that it can travel between processes.
  struct State {
    std::int32_t rows = 0;
    std::int32_t cols = 0;
    std::uint32_t runs = 0;
    std::vector<double> worst{};           ///< The least deadline, row by row; NaN on walls.
    std::vector<std::uint32_t> escapes{};  ///< The runs whose deadline is above zero.
    double last_arrival = 0;               ///< The latest of any run.
    std::vector<std::string> warnings{};   ///< Sorted, each once.
    std::optional<Georeference> georeference{};
    std::vector<double> worst_of_people{};
    std::vector<std::uint32_t> escapes_of_people{};
    std::optional<FirePlan> crowd{};  ///< Only its people, each in their worst run.
  };

  Ensemble() = default;
  /// Throws `Error` if the arrays do not fit the rows, columns and runs.
  explicit Ensemble(State state);

  // Both are linear in the cells. They throw `Error`, and change nothing, if the sizes differ or
  // `run` is not of `Field::deadline`.
  void add(const MarginMap& run);
  void merge(const Ensemble& other);

  [[nodiscard]] std::uint32_t runs() const { return state_.runs; }
  [[nodiscard]] const State& state() const { return state_; }

  // These throw `Error` if there is no run.
  /// Each cell's least deadline, with the summary of those. From an rvalue, it makes no copy.
  [[nodiscard]] MarginMap worst() const&;
  [[nodiscard]] MarginMap worst() &&;
  /// Floats from 0 to 1, with NaN on walls.
  [[nodiscard]] Raster share() const;

 private:
  void admit(std::int32_t rows, std::int32_t cols, double last_arrival,
             const std::vector<std::string>& warnings, const std::optional<Georeference>& place);
  void add_people(std::span<const double> worst, std::span<const std::uint32_t> escapes);
  void add_crowd(const std::optional<FirePlan>& crowd);
  void require_runs() const;

  State state_;
};

}  // namespace wayout::study
