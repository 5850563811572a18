#include "gis/gdal.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "io/output_file.hpp"
#include "io/words.hpp"

extern "C" char** environ;  // NOLINT: POSIX has it in no header.

namespace wayout::gis {
namespace {

// A file such as a VRT may name an address. curl refuses a proxy of an unknown scheme before it
// opens any socket. Some drivers connect by other means, so only those of `is_allowed` are loaded.
constexpr std::array kSettings{
    "GDAL_HTTP_PROXY=offline://none",
    "GDAL_HTTPS_PROXY=offline://none",
    "all_proxy=offline://none",
    "CPL_VSIL_CURL_ALLOWED_FILENAME=none",
    "PROJ_NETWORK=OFF",
    "GDAL_VRT_ENABLE_PYTHON=NO",
    "GDAL_PAM_ENABLED=YES",
    "GDAL_TIFF_INTERNAL_MASK=YES",
    "AAIGRID_DATATYPE=Float64",
    "GML_DOWNLOAD_WFS_SCHEMA=NO",
};

// Those that only read local files.
bool is_allowed(std::string_view driver) {
  constexpr std::string_view kDrivers =
      ",VRT,MEM,GTiff,COG,HFA,AIG,AAIGrid,GRASSASCIIGrid,ISG,SDTS,DTED,PNG,JPEG,GIF,BMP,PNM,WEBP,"
      "JP2OpenJPEG,NITF,FITS,PCIDSK,PCRaster,ILWIS,SRTMHGT,Leveller,Terragen,netCDF,HDF4,HDF4Image,"
      "HDF5,HDF5Image,BAG,Zarr,GRIB,ERS,RMF,RST,GSAG,GSBG,GS7BG,BT,LAN,LCP,GTX,RRASTER,USGSDEM,GXF,"
      "NWT_GRD,NWT_GRC,SAGA,XYZ,HF2,ZMap,SIGDEM,JDEM,GenBin,ENVI,EHdr,MBTiles,GPKG,SQLite,"
      "ESRI Shapefile,MapInfo File,OGR_VRT,Memory,CSV,GML,GPX,LIBKML,KML,GeoJSON,GeoJSONSeq,JSONFG,"
      "ESRIJSON,TopoJSON,OGR_GMT,OpenFileGDB,FlatGeobuf,Parquet,Arrow,DXF,DGN,CAD,S57,OSM,SOSI,"
      "Idrisi,Selafin,JML,MVT,GeoRSS,AVCBin,AVCE00,XLS,ODS,XLSX,";
  return kDrivers.find(fmt::format(",{},", driver)) != std::string_view::npos;
}

std::vector<const char*> gdal_environment(const std::string& skipped) {
  const auto name_of = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::vector<const char*> entries(kSettings.begin(), kSettings.end());
  entries.push_back(skipped.c_str());
  for (char** entry = environ; *entry != nullptr; ++entry)
    if (!io::lower_case(name_of(*entry)).ends_with("_proxy") &&
        name_of(*entry) != name_of(skipped) &&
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

constexpr int kCannotStart = 127;

// On Linux the child is killed when this process ends, however that happens.
[[gnu::noinline]] pid_t start(const char* program, const char* const* arguments,
                              const char* const* environment, std::span<const ScratchFile> streams,
                              std::span<const ScratchFile* const> scratch) {
#ifdef __linux__
  const pid_t parent = getpid();
  // NOLINTNEXTLINE(bugprone-unsafe-functions): posix_spawn cannot call prctl.
  if (const pid_t child = vfork(); child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(kCannotStart);
#else
  if (const pid_t child = fork(); child != 0) return child;
#endif
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream].descriptor(), stream);
  for (const ScratchFile* const file : scratch) fcntl(file->descriptor(), F_SETFD, 0);
  // NOLINTNEXTLINE(*-const-cast): execve only reads them.
  execve(program, const_cast<char* const*>(arguments), const_cast<char* const*>(environment));
  _exit(kCannotStart);
}

// Returns the status that waitpid gives.
int run_process(const std::string& program, const GdalCall& call, const std::string& skipped,
                const std::array<ScratchFile, 3>& streams) {
  std::vector<const char*> arguments;
  arguments.reserve(call.arguments.size() + 1);
  for (const std::string& argument : call.arguments) arguments.push_back(argument.c_str());
  arguments.push_back(nullptr);
  const std::vector<const char*> environment = gdal_environment(skipped);
  const pid_t child =
      start(program.c_str(), arguments.data(), environment.data(), streams, call.scratch);
  if (child < 0)
    throw Error(
        {call.file},
        fmt::format("cannot start {}: {}; close other programs", program, std::strerror(errno)),
        Error::Kind::limit);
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

std::string run_without(const std::string& drivers, const GdalCall& call) {
  const std::string program = program_path(call.arguments.front());
  if (program.empty())
    throw Error({call.file},
                fmt::format("it takes GDAL to {}; install it with: {}", call.task, kInstallGdal));
  const std::array<ScratchFile, 3> streams{ScratchFile(call.input), ScratchFile(), ScratchFile()};
  const int status = run_process(program, call, "GDAL_SKIP=" + drivers, streams);
  if (WIFEXITED(status) && WEXITSTATUS(status) == kCannotStart)
    throw Error({call.file},
                fmt::format("cannot start {}; install GDAL again with: {}", program, kInstallGdal));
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

// GDAL takes only a list of the drivers to leave out, so this asks it which it has.
std::string other_drivers(const GdalCall& call) {
  static std::mutex mutex;
  static std::map<std::string, std::string> known;  // by installation
  const std::scoped_lock lock(mutex);
  std::string& list = known[program_path("gdalinfo")];
  if (!list.empty()) return list;
  std::string found;
  for (const char* const program : {"gdalinfo", "ogrinfo"}) {
    // Each line is "  NAME -raster- (rw): Long name".
    std::istringstream report(
        run_without("", {call.file, call.task, {program, "--formats"}, {}, {}, true}));
    for (std::string line; std::getline(report, line);)
      if (const std::string_view driver =
              io::stripped(std::string_view(line).substr(0, line.find(" -")));
          line.starts_with(' ') && !is_allowed(driver) &&
          (',' + found).find(fmt::format(",{},", driver)) == std::string::npos)
        found.append(driver) += ',';
  }
  return list = found;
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
  // The others get only files of ours, or a .prj file.
  const std::string& name = call.arguments.front();
  const bool opens_datasets = name.starts_with("ogr") || name == "gdalinfo" ||
                              name == "gdal_translate" || name == "gdalmanage";
  return run_without(opens_datasets ? other_drivers(call) : "", call);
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
