#pragma once

#include <optional>
#include <string>
#include <vector>

#include "load/question.hpp"
#include "options/warnings.hpp"
#include "wayout/error.hpp"
#include "wayout/read.hpp"

namespace wayout::loader {

/// The maps that a question is about, before any edit.
class SourceMaps {
 public:
  /// Reads the question's files. It and `settings`, which are its own, must outlive this.
  SourceMaps(Question& question, const Settings& settings, Warnings& warnings);

  /// The indices of the maps that are chosen. If `just_one`, it throws `Error` for more.
  [[nodiscard]] std::vector<std::size_t> chosen(bool just_one) const;
  /// A result that knows where its map came from, and no more. Call it before `take`.
  [[nodiscard]] Result begin_result(std::size_t index) const;
  /// Empty where a raster gives the grid. Call it once for each map.
  [[nodiscard]] std::optional<Map> take(std::size_t index);
  /// For messages about the whole map.
  [[nodiscard]] std::string name(std::size_t index) const;
  /// Where in its file the map begins.
  [[nodiscard]] Place place(std::size_t index) const;

 private:
  [[nodiscard]] MapFile read(Question& question, ReadOptions& how);
  [[nodiscard]] Study study_of(std::size_t index) const;

  const Question& question_;
  const Settings& settings_;
  const Map* borrowed_ = nullptr;
  std::vector<Map> maps_;
  std::string name_;
  std::string title_;
  std::string format_;
  std::vector<std::string> inputs_;
  std::vector<std::string> assumed_;
};

}  // namespace wayout::loader
