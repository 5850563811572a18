#include "gis/gdal.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "io/output_file.hpp"
#include "io/words.hpp"

extern "C" char** environ;  // NOLINT: POSIX has it in no header.

namespace wayout::gis {
namespace {

// A file such as a VRT may name an address. curl refuses a proxy of an unknown scheme before it
// opens any socket, and the drivers that connect by other means are left out.
constexpr std::array kSettings{
    "GDAL_HTTP_PROXY=offline://none",
    "GDAL_HTTPS_PROXY=offline://none",
    "all_proxy=offline://none",
    "CPL_VSIL_CURL_ALLOWED_FILENAME=none",
    "GDAL_SKIP=HTTP,WMS,WMTS,WCS,WFS,OAPIF,OGCAPI,CSW,PostgreSQL,PostGISRaster,MySQL,ODBC,"
    "MSSQLSpatial,OGR_OGDI,OCI,GeoRaster,HANA,MongoDBv3,GPSBabel",
    "PROJ_NETWORK=OFF",
    "GDAL_VRT_ENABLE_PYTHON=NO",
    "GDAL_PAM_ENABLED=YES",
    "GDAL_TIFF_INTERNAL_MASK=YES",
    "AAIGRID_DATATYPE=Float64",
    "GML_DOWNLOAD_WFS_SCHEMA=NO",
};

std::vector<const char*> gdal_environment() {
  const auto name_of = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::vector<const char*> entries(kSettings.begin(), kSettings.end());
  for (char** entry = environ; *entry != nullptr; ++entry)
    if (!io::lower_case(name_of(*entry)).ends_with("_proxy") &&
        std::ranges::find(kSettings, name_of(*entry), name_of) == kSettings.end())
      entries.push_back(*entry);
  entries.push_back(nullptr);
  return entries;
}

std::string program_path(std::string_view name) {
  const char* const folders = std::getenv("PATH");
  for (std::string_view rest = folders != nullptr ? folders : "/usr/bin"; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
    std::string path = fmt::format("{}/{}", folder, name);
    if (!folder.empty() && access(path.c_str(), X_OK) == 0) return path;
  }
  return {};
}

// Returns the status that waitpid gives.
int run_process(const std::string& program, const GdalCall& call,
                const std::array<ScratchFile, 3>& streams) {
  std::vector<const char*> arguments;
  arguments.reserve(call.arguments.size() + 1);
  for (const std::string& argument : call.arguments) arguments.push_back(argument.c_str());
  arguments.push_back(nullptr);
  const std::vector<const char*> environment = gdal_environment();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams.at(stream).descriptor(), stream);
  for (const ScratchFile* const file : call.scratch)
    posix_spawn_file_actions_adddup2(&actions, file->descriptor(), file->descriptor());
  pid_t child = 0;
  // NOLINTBEGIN(*-const-cast): posix_spawn only reads them.
  const int fault =
      posix_spawn(&child, program.c_str(), &actions, nullptr, const_cast<char**>(arguments.data()),
                  const_cast<char**>(environment.data()));
  // NOLINTEND(*-const-cast)
  posix_spawn_file_actions_destroy(&actions);
  if (fault != 0)
    throw Error({call.file}, fmt::format("cannot start {}: {}; install GDAL again with: {}",
                                         program, std::strerror(fault), kInstallGdal));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

// GDAL writes "ERROR 4: cause".
std::string first_error(const std::string& messages) {
  const std::size_t start = ("\n" + messages).find("\nERROR ");
  if (start == std::string::npos) return {};
  std::string_view line = std::string_view(messages).substr(start);
  line = line.substr(0, line.find('\n'));
  line = io::stripped(line.substr(line.find(':') + 1)).substr(0, 300);
  return printable(line.ends_with('.') ? line.substr(0, line.size() - 1) : line);
}

}  // namespace

ScratchFile::ScratchFile(std::string_view content) {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  int file = -1;
#ifdef O_TMPFILE
  file = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
#endif
  if (file < 0) {
    std::string name = folder + "/wayout-XXXXXX";
    file = mkstemp(name.data());
    if (file < 0) io::throw_write_error(folder, errno);
    unlink(name.c_str());
  }
  for (off_t done = 0; std::cmp_less(done, content.size());) {
    const ssize_t written = pwrite(file, content.data() + done, content.size() - done, done);
    if (const int fault = errno; written < 0 && fault != EINTR) {
      close(file);
      io::throw_write_error(folder, fault);
    }
    done += std::max<ssize_t>(written, 0);
  }
  // Clear of the standard streams, even if those are closed.
  descriptor_ = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(file);
  if (descriptor_ < 0) io::throw_write_error(folder, EMFILE);
}

ScratchFile::~ScratchFile() { close(descriptor_); }

std::string ScratchFile::content() const {
  std::string bytes(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0), '\0');
  for (off_t done = 0; std::cmp_less(done, bytes.size());) {
    const ssize_t got = pread(descriptor_, bytes.data() + done, bytes.size() - done, done);
    if (got <= 0)
      throw Error("cannot read a temporary file back; check TMPDIR", Error::Kind::limit);
    done += got;
  }
  return bytes;
}

bool gdal_is_installed() { return !program_path("gdalinfo").empty(); }

std::string run_gdal(const GdalCall& call) {
  const std::string program = program_path(call.arguments.front());
  if (program.empty())
    throw Error({call.file},
                fmt::format("it takes GDAL to {}; install it with: {}", call.task, kInstallGdal));
  const std::array<ScratchFile, 3> streams{ScratchFile(call.input), ScratchFile(), ScratchFile()};
  const int status = run_process(program, call, streams);
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGINT)
    throw Error("interrupted", Error::Kind::interrupted);
  // A program may report an error, and go on with zeros for what it could not read.
  const std::string error = first_error(streams[2].content());
  if (status == 0 && (error.empty() || call.tolerant)) return streams[1].content();
  throw GdalFailed(
      {call.file},
      fmt::format("GDAL cannot {}{}; check that the file is whole, and that all it refers "
                  "to is on this machine",
                  call.task, error.empty() ? "" : " (" + error + ")"));
}

std::string local_name(const std::string& path) {
  std::error_code fault;
  const std::string absolute = std::filesystem::absolute(path, fault);
  // GDAL takes a name that holds XML for the content of a file.
  if (fault || absolute.find('<') != std::string::npos)
    throw Error({path}, "GDAL cannot be given a path with < in it; rename the file or its folder");
  if (io::lower_case(io::extension_of(path)) == ".zip") return "/vsizip/{/." + absolute + "}";
  return absolute.starts_with("/vsi") ? "/." + absolute : absolute;
}

}  // namespace wayout::gis
