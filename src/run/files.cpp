// The outputs that need a codec or a file system, which the browser app lacks.

#include <cmath>

#include "render/outputs.hpp"
#include "run/answers.hpp"
#include "save/save.hpp"

namespace wayout {

std::string to_png(const Result& result, const StopCheck& should_stop) {
  return render::png_of(runner::Answers(result, should_stop).for_picture());
}

std::vector<std::string> save(const Result& result, std::span<const std::string> paths,
                              const StopCheck& should_stop) {
  if (paths.empty()) return {};
  check_outputs(paths, result.command, result.inputs);
  const runner::Answers answers(result, should_stop);
  const saver::Detail detail = saver::detail_of(paths, result.command);
  return saver::write_files(detail == saver::Detail::page      ? answers.for_page()
                            : detail == saver::Detail::picture ? answers.for_picture()
                                                               : answers.for_figures(),
                            paths);
}

std::vector<std::string> save(const Result& result, const std::string& path,
                              const StopCheck& should_stop) {
  return save(result, std::span(&path, 1), should_stop);
}

Result restore(std::string_view bytes) {
  Result result = saver::read_stored(bytes);
  if (!result.margin || result.margin->of_people.size() == result.map->people().size())
    return result;
  MarginMap& margin = *result.margin;
  const auto runs = static_cast<double>(result.runs);
  for (const Person& person : result.map->people()) {
    const auto [row, col] = person.start;
    margin.of_people.push_back(margin.values.at(row, col));
    if (result.share)
      margin.shares.push_back(std::fmax(std::round(result.share->at(row, col) * runs), 0) / runs);
  }
  margin.deadlines =
      margin.field == Field::deadline ? margin.of_people : runner::Answers(result).deadlines();
  return result;
}

}  // namespace wayout
