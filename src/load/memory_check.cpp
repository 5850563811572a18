#include "load/memory_check.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <limits>
#ifdef __linux__
#include <sys/sysinfo.h>
#endif

#include "base/text.hpp"
#include "wayout/error.hpp"

namespace wayout::loader {
namespace {

// The least of the machine's, a container's and `ulimit -v`.
double usable_bytes() {
  double most = std::numeric_limits<double>::infinity();
  if (const auto pages = sysconf(_SC_PHYS_PAGES); pages > 0)
    most = static_cast<double>(pages) * static_cast<double>(sysconf(_SC_PAGESIZE));
#ifdef __linux__
  if (std::FILE* const file = std::fopen("/sys/fs/cgroup/memory.max", "re")) {
    std::array<char, 32> text{};
    const std::size_t size = std::fread(text.data(), 1, text.size(), file);
    static_cast<void>(std::fclose(file));
    if (double bytes = 0; std::from_chars(text.data(), text.data() + size, bytes).ec == std::errc())
      most = std::min(most, bytes);
  }
  if (struct sysinfo machine{}; sysinfo(&machine) == 0)
    most += static_cast<double>(machine.totalswap) * machine.mem_unit;
#endif
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    most = std::min(most, static_cast<double>(limit.rlim_cur));
  return most;
}

}  // namespace

void require_memory_for(const Settings& settings, std::int32_t rows, std::int32_t cols, int rasters,
                        const std::string& name) {
  constexpr double kAlwaysFits = 1e8;
  const bool has_field =
      settings.command == Command::margin || (settings.asks_for_times && settings.has_arrival());
  const double cell_bytes = 4.0 * rasters + (has_field ? 8 : 0);
  const double needed = cell_bytes * rows * cols;
  if (needed < kAlwaysFits) return;
  if (const double usable = usable_bytes(); needed > usable)
    throw Error(
        {name},
        fmt::format("a grid of {}×{} needs at least {:.1f} GB of memory, and there is {:.1f} "
                    "GB; crop it or use larger cells",
                    rows, cols, needed / 1e9, usable / 1e9),
        Error::Kind::limit);
}

}  // namespace wayout::loader
