#pragma once

#include "load/site_reader.hpp"

namespace wayout::runner {

/// Adds its command's answer to `result`, which `reader` has read.
void solve(const Settings& settings, loader::SiteReader& reader, const Limits& limits,
           Result& result, Warnings& warnings);

}  // namespace wayout::runner
