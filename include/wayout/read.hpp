#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wayout/map.hpp"
#include "wayout/raster.hpp"

namespace wayout {

struct ReadOptions {
  /// "text", "movingai", "image", "ros" or a contest problem's name. Empty: tell by the content.
  std::string format{};
  /// Entries such as "door=+S" or "exit=#00ff00".
  std::vector<std::string> legend{};
  /// Entries such as "S=5" or "#ff0000=5".
  std::vector<std::string> door_costs{};
  /// What the unknown cells of a ROS map are: wall or floor.
  Cell unknown = Cell::wall;
  /// Of a text file without a byte order mark, by a name that iconv knows: "CP949". Empty: UTF-8.
  std::string encoding{};
};

struct MapFile {
  std::string format{};
  std::vector<Map> maps{};                  ///< At least one; a contest file may hold several.
  std::vector<std::string> warnings{};      ///< For `spell`.
  std::vector<std::string> linked_files{};  ///< Other files that were read: a ROS map's image.
  std::vector<std::string> assumed{};       ///< Sentences on what was read as wall to be safe.
  /// Each entry of the legend whose colour a picture lacks, with its place in `warnings`.
  std::vector<std::pair<std::string, std::size_t>> absent_colours{};
};

/// Reads the file at `path`, or standard input for "-". Throws `Error` with the place of a fault.
[[nodiscard]] MapFile load_maps(const std::string& path, const ReadOptions& options = {});

/// Reads the bytes of a file from memory.
[[nodiscard]] MapFile parse_maps(std::string_view content, const ReadOptions& options = {});

/// Reads a GeoTIFF, an ESRI ASCII grid or a .npy array or, with GDAL installed, any raster or
/// "FILE#BAND". Throws `Error`.
[[nodiscard]] Raster load_raster(const std::string& path);

}  // namespace wayout
