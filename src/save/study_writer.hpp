#pragma once

#include <string>

#include "describe/answer.hpp"
#include "io/output_file.hpp"

namespace wayout::saver {

/// Writes the inputs of a result as a study file. Throws `Error` for one that it cannot hold.
void save_study(const Answer& answer, const std::string& path, io::OutputFiles& files);

}  // namespace wayout::saver
