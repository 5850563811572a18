// The outputs that need a codec or a file system, which the browser app lacks.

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
  if (result.margin && result.margin->field != Field::deadline &&
      result.margin->deadlines.size() != result.map->people().size())
    result.margin->deadlines = runner::Answers(result).deadlines();
  return result;
}

}  // namespace wayout
