#include "save/save.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.hpp"
#include "describe/people_table.hpp"
#include "io/output_file.hpp"
#include "render/outputs.hpp"
#include "save/margin_files.hpp"
#include "save/study_writer.hpp"
#include "wayout/error.hpp"
#include "wayout/output.hpp"

namespace wayout::saver {
namespace {

constexpr unsigned of(Command command) { return 1U << static_cast<unsigned>(command); }
constexpr unsigned kAnyCommand = ~0U;
constexpr unsigned kAnyResult = ~of(Command::info);

struct Format {
  std::string_view extension;
  unsigned commands;
  /// Adds the file at `path` to `files`, with any that belong beside it.
  void (*write)(const Answer& answer, const std::string& path, io::OutputFiles& files);
  Detail detail = Detail::figures;
};

template <std::string (*Draw)(const Answer&)>
void write_whole(const Answer& answer, const std::string& path, io::OutputFiles& files) {
  const std::string bytes = Draw(answer);
  files.add(path).write(bytes);
}

constexpr std::array kFormats{
    Format{".png", kAnyCommand, write_whole<render::png_of>, Detail::picture},
    Format{".html", kAnyCommand, write_whole<render::html_of>, Detail::page},
    Format{".geojson", kAnyResult, write_whole<describe::people_geojson>},
    Format{".csv", kAnyResult, write_whole<describe::people_csv>},
    Format{".tif", of(Command::margin), save_geotiff},
    Format{".tiff", of(Command::margin), save_geotiff},
    Format{".asc", of(Command::margin), save_esri_ascii},
    Format{".npy", of(Command::margin), save_npy},
    Format{".wayout", kAnyCommand, save_study},
};

bool has_extension(std::string_view path, std::string_view extension) {
  const auto lower = [](unsigned char c) { return static_cast<char>(std::tolower(c)); };
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {}, lower);
}

const Format& format_for(const std::string& path, Command command) {
  std::string choices;
  for (const Format& format : kFormats) {
    if ((format.commands & of(command)) == 0) continue;
    if (has_extension(path, format.extension)) return format;
    choices += fmt::format(" {}", format.extension);
  }
  constexpr std::array<std::string_view, 4> kNames{"a map", "a fire plan", "a door plan",
                                                   "a margin map"};
  throw Error({path}, fmt::format("the extension names no format for {}; end the name in one of{}",
                                  kNames[static_cast<std::size_t>(command)], choices));
}

void check_side_files(const std::string& path, std::span<const std::string> paths,
                      std::span<const std::string> inputs) {
  for (const std::string& side : side_files(path)) {
    io::check_output_path(side, inputs);
    for (const std::string& other : paths)
      if (io::same_output(other, side))
        throw Error({other},
                    fmt::format("this name is kept for a layer beside {}; choose another", path));
  }
}

}  // namespace

Detail detail_of(std::span<const std::string> paths, Command command) {
  Detail most = Detail::figures;
  for (const std::string& path : paths) most = std::max(most, format_for(path, command).detail);
  return most;
}

std::vector<std::string> write_files(const Answer& answer, std::span<const std::string> paths) {
  const Result& result = answer.result;
  io::OutputFiles files(result.inputs);
  for (const std::string& path : paths) format_for(path, result.command).write(answer, path, files);
  files.commit();
  std::vector<std::string> warnings;
  for (const std::string& path : paths)
    if (std::string warning = gis_warning(result, path); !warning.empty())
      warnings.push_back(std::move(warning));
  return warnings;
}

}  // namespace wayout::saver

namespace wayout {

void check_outputs(std::span<const std::string> paths, Command command,
                   std::span<const std::string> inputs) {
  for (std::size_t i = 0; i < paths.size(); ++i) {
    io::check_output_path(paths[i], inputs);
    saver::format_for(paths[i], command);
    for (const std::string& earlier : paths.first(i))
      if (io::same_output(earlier, paths[i]))
        throw Error({paths[i]}, "this file is named as an output twice; name it once");
    saver::check_side_files(paths[i], paths, inputs);
  }
}

}  // namespace wayout
