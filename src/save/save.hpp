#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "describe/answer.hpp"

namespace wayout::saver {

/// Each kind of output shows all that those before it do.
enum class Detail : std::uint8_t { figures, picture, page };

/// The most that the files at `paths` show.
[[nodiscard]] Detail detail_of(std::span<const std::string> paths, Command command);

/// The public `save`, for paths that have passed `check_outputs`.
std::vector<std::string> write_files(const Answer& answer, std::span<const std::string> paths);

/// The public `restore`, but a margin map of format 1 or 2 lacks its figures for people.
[[nodiscard]] Result read_stored(std::string_view bytes);

}  // namespace wayout::saver
