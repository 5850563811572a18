#pragma once

#include <memory>
#include <optional>

#include "options/settings.hpp"
#include "options/study.hpp"
#include "wayout/run.hpp"

namespace wayout::loader {

/// A request, with the study file that it may name taken apart into a map and options.
struct Question {
  /// Opens the map's file, but reads it only if it is a study. `asked` must outlive this.
  explicit Question(const Request& asked);

  const Request& request;
  /// Empty unless the request names one. It has the request's options on top of its own.
  Study study;
  Options options;                  ///< Those that the command takes.
  std::optional<io::Input> file;    ///< The request's own, if it is a map.
  const Result* earlier = nullptr;  ///< Whose map is taken as it is.
};

/// The files that `question` names, the map's first, with those that belong to them.
[[nodiscard]] std::vector<std::string> input_files(const Question& question);

}  // namespace wayout::loader
