#pragma once

#include <cstdint>
#include <string>

#include "options/settings.hpp"

namespace wayout::loader {

/// Throws `Error` if the command on so many cells cannot fit in the memory that this process may
/// have. It counts only what is certain: the `rasters` that are still to be read, and one field.
void require_memory_for(const Settings& settings, std::int32_t rows, std::int32_t cols, int rasters,
                        const std::string& name);

}  // namespace wayout::loader
