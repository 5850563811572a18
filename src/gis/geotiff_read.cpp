#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "gis/frame.hpp"
#include "gis/gdal.hpp"
#include "gis/geo_keys.hpp"
#include "gis/geotiff.hpp"
#include "gis/placement.hpp"
#include "gis/samples.hpp"
#include "grid/layers.hpp"
#include "io/words.hpp"

namespace wayout::gis {
namespace {

constexpr double kNoData = std::numeric_limits<double>::quiet_NaN();

template <typename Value>
Value field(const TiffFile& file, std::uint32_t tag) {
  Value value = 0;
  TIFFGetFieldDefaulted(file.handle(), tag, &value);
  return value;
}

SampleType sample_type(const TiffFile& file) {
  if (const auto bands = field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL); bands != 1)
    throw NeedsGdal(file.name(), fmt::format("this TIFF has {} bands", bands));
  // The static program has a stand-in for JBIG's codec: see cli/CMakeLists.txt.
  if (const auto codec = field<std::uint16_t>(file, TIFFTAG_COMPRESSION);
      codec == COMPRESSION_JBIG || TIFFIsCODECConfigured(codec) == 0)
    throw NeedsGdal(file.name(), "this build of libtiff lacks the file's compression");
  using enum SampleType::Kind;
  const auto format = field<std::uint16_t>(file, TIFFTAG_SAMPLEFORMAT);
  const auto whole = format == SAMPLEFORMAT_INT ? signed_integer : unsigned_integer;
  const SampleType type{format == SAMPLEFORMAT_IEEEFP ? real : whole,
                        field<std::uint16_t>(file, TIFFTAG_BITSPERSAMPLE)};
  if (format > SAMPLEFORMAT_VOID || !type.is_supported())
    throw NeedsGdal(file.name(), "this TIFF's samples are not integers or floats of a usual size");
  return type;
}

/// The current image of a file, as blocks: tiles, or strips, which are tiles of its whole width.
class Image {
 public:
  explicit Image(TiffFile& file)
      : file_(file),
        type_(sample_type(file)),
        tiled_(TIFFIsTiled(file.handle()) != 0),
        rows_(field<std::uint32_t>(file, TIFFTAG_IMAGELENGTH)),
        cols_(field<std::uint32_t>(file, TIFFTAG_IMAGEWIDTH)),
        block_rows_(tiled_ ? field<std::uint32_t>(file, TIFFTAG_TILELENGTH)
                           : std::min(rows_, field<std::uint32_t>(file, TIFFTAG_ROWSPERSTRIP))),
        block_cols_(tiled_ ? field<std::uint32_t>(file, TIFFTAG_TILEWIDTH) : cols_) {
    check_map_size(rows_, cols_, {file.name()});
    if (!fits_in_file())
      file.throw_damaged(fmt::format("it is too small for {}×{} cells in blocks of {}×{}", rows_,
                                     cols_, block_rows_, block_cols_));
  }

  [[nodiscard]] std::uint32_t rows() const { return rows_; }
  [[nodiscard]] std::uint32_t cols() const { return cols_; }
  [[nodiscard]] const SampleType& type() const { return type_; }

  /// Calls `visit(first index, std::span<double>)` for each row of each block. GDAL's sparse
  /// files leave out the blocks that are all `absent`.
  template <typename Visit>
  void for_each_run(double absent, Visit visit) {
    const std::size_t row_bytes = (std::size_t{block_cols_} * type_.bits + 7) / 8;
    ZeroedArray<char> bytes(row_bytes * block_rows_);
    ZeroedArray<double> buffer(std::min(block_cols_, cols_));
    std::uint32_t block = 0;
    for (std::size_t top = 0; top < rows_; top += block_rows_) {
      const std::size_t height = std::min<std::size_t>(block_rows_, rows_ - top);
      for (std::size_t left = 0; left < cols_; left += block_cols_) {
        const bool present = read_block(block++, bytes.span(), height * row_bytes);
        const auto numbers = buffer.span().first(std::min(buffer.size(), cols_ - left));
        for (std::size_t row = 0; row < height; ++row) {
          if (present) type_.decode(&bytes[row * row_bytes], numbers);
          if (!present) std::ranges::fill(numbers, absent);
          visit((top + row) * cols_ + left, numbers);
        }
      }
    }
  }

 private:
  [[nodiscard]] bool fits_in_file() const {
    if (block_rows_ == 0 || block_cols_ == 0) return false;
    const std::uint64_t down = (std::uint64_t{rows_} + block_rows_ - 1) / block_rows_;
    const std::uint64_t across = (std::uint64_t{cols_} + block_cols_ - 1) / block_cols_;
    // Each block has an offset. libtiff makes up those that are missing.
    if (down * across * sizeof(std::uint16_t) > file_.size()) return false;
    // A sparse file lists blocks that it leaves out, and so may be as small as it likes.
    constexpr std::uint64_t kLargestSparseBlock = 1 << 20;
    const bool may_be_sparse = std::uint64_t{block_rows_} * block_cols_ <= kLargestSparseBlock;
    for (std::uint32_t block = 0; may_be_sparse && block < down * across; ++block) {
      int fault = 0;
      if (TIFFGetStrileByteCountWithErr(file_.handle(), block, &fault) == 0 && fault == 0)
        return true;
    }
    // No other file packs more than this into a byte.
    constexpr std::uint64_t kMostCellsPerByte = 1 << 14;
    const std::uint64_t plausible = std::max<std::uint64_t>(file_.size(), 256) * kMostCellsPerByte;
    // Blocks are decoded whole, however far they reach past the edges.
    return down * block_rows_ <= plausible / (across * block_cols_);
  }

  bool read_block(std::uint32_t block, std::span<char> bytes, std::size_t needed) {
    int fault = 0;
    const std::uint64_t stored = TIFFGetStrileByteCountWithErr(file_.handle(), block, &fault);
    file_.require(fault == 0 && stored <= file_.size());
    if (stored == 0) return false;
    // libtiff may guess a size for a block that is not listed, and would read the header for it.
    file_.require(TIFFGetStrileOffset(file_.handle(), block) != 0);
    const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    file_.require(std::cmp_greater_equal(
        read(file_.handle(), block, bytes.data(), std::ssize(bytes)), needed));
    return true;
  }

  TiffFile& file_;
  SampleType type_;
  bool tiled_;
  std::uint32_t rows_;
  std::uint32_t cols_;
  std::uint32_t block_rows_;
  std::uint32_t block_cols_;
};

// GDAL writes <Item name="SCALE" sample="0" role="scale">0.1</Item>.
std::string_view metadata_item(std::string_view xml, std::string_view attribute) {
  const std::size_t start = xml.find('>', xml.find(attribute));
  if (start == std::string_view::npos) return {};
  return io::stripped(xml.substr(start + 1, xml.find('<', start) - start - 1));
}

std::optional<Affine> read_affine(const TiffFile& file) {
  const std::vector<double> matrix = file.doubles(tiff_tag::kTransformation);
  const std::vector<double> scale = file.doubles(tiff_tag::kPixelScale);
  const std::vector<double> tie = file.doubles(tiff_tag::kTiePoint);
  if (scale.size() >= 2 && tie.size() >= 6)
    return Affine{tie[3] - tie[0] * scale[0], scale[0], 0,
                  tie[4] + tie[1] * scale[1], 0,        -scale[1]};
  if (matrix.size() == 16)
    return Affine{matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]};
  if (!tie.empty())
    throw NeedsGdal(file.name(), "this TIFF has control points in place of a cell size");
  return std::nullopt;
}

std::optional<Georeference> read_georeference(const TiffFile& file) {
  const std::optional<Affine> affine = read_affine(file);
  if (!affine) return std::nullopt;
  GeoKeys keys{file.shorts(tiff_tag::kGeoDirectory), file.doubles(tiff_tag::kGeoDoubles),
               file.text(tiff_tag::kGeoText)};
  const Crs crs = crs_of(keys);
  Georeference grid = affine->georeference();
  grid.metres_per_unit = crs.metres_per_unit;
  grid.crs = crs.text;
  if (!std::isnormal(grid.cell_width) || !std::isnormal(grid.cell_height) ||
      !std::isfinite(affine->x0) || !std::isfinite(affine->y0))
    file.throw_damaged("its cell size or origin is not a number above 0");
  if (affine->is_mirrored_or_sheared())
    throw NeedsGdal(file.name(), "this TIFF's grid is mirrored or sheared");
  if (pixel_is_point(keys)) grid.top_left = point_at(grid, {-0.5, -0.5});
  if (names_system(keys)) grid.geo_keys = std::make_shared<const GeoKeys>(std::move(keys));
  return grid;
}

// GDAL may keep nodata as a later image of the same size, with 0 for no data.
void apply_mask(TiffFile& file, const Image& image, RasterBuilder& builder) {
  constexpr int kMostImages = 64;
  for (int i = 0; i < kMostImages && TIFFReadDirectory(file.handle()) == 1; ++i) {
    if (field<std::uint32_t>(file, TIFFTAG_SUBFILETYPE) != FILETYPE_MASK) continue;
    Image mask(file);
    if (mask.rows() != image.rows() || mask.cols() != image.cols()) continue;
    mask.for_each_run(0, [&](std::size_t first, std::span<const double> flags) {
      for (std::size_t at = 0; at < flags.size(); ++at)
        if (flags[at] == 0) builder.put(first + at, {&kNoData, 1});
    });
    return;
  }
}

}  // namespace

bool looks_like_tiff(std::string_view start) {
  using namespace std::string_view_literals;
  start = start.substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

std::optional<std::string> unit_of_geotiff(const TiffFile& file) {
  const std::string metadata = io::lower_case(file.text(tiff_tag::kGdalMetadata));
  for (const char* const attribute : {R"(role="unittype")", R"(name="units")", R"(name="unit")"})
    if (const std::string_view unit = metadata_item(metadata, attribute); !unit.empty())
      return std::string(unit);
  if (names_heights({file.shorts(tiff_tag::kGeoDirectory)})) return std::nullopt;
  return "";
}

Raster read_geotiff(TiffFile& file, const RasterOptions& options) {
  Image image(file);
  std::optional<Georeference> georeference;
  if (options.part != RasterOptions::Part::values) georeference = read_georeference(file);
  if (options.part == RasterOptions::Part::header)
    return {.rows = static_cast<std::int32_t>(image.rows()),
            .cols = static_cast<std::int32_t>(image.cols()),
            .georeference = georeference,
            .name = file.name()};
  const std::optional<double> own_nodata =
      io::parse_real_with_comma(io::stripped(file.text(tiff_tag::kGdalNodata)));
  std::optional<double> nodata = options.nodata ? options.nodata : own_nodata;
  if (nodata) nodata = image.type().nearest(*nodata);
  const std::string metadata = file.text(tiff_tag::kGdalMetadata);
  const double scale = io::parse_real(metadata_item(metadata, R"(role="scale")")).value_or(1);
  const double offset = io::parse_real(metadata_item(metadata, R"(role="offset")")).value_or(0);

  RasterBuilder builder(image.rows(), image.cols(), {file.name()});
  const double absent = image.type().nearest(own_nodata.value_or(0));
  image.for_each_run(absent, [&](std::size_t first, std::span<double> numbers) {
    blank_nodata(numbers, nodata);
    if (scale != 1 || offset != 0)
      for (double& number : numbers) number = number * scale + offset;
    builder.put(first, numbers);
  });
  apply_mask(file, image, builder);
  Raster raster = std::move(builder).finish();
  raster.georeference = std::move(georeference);
  raster.has_nodata = own_nodata.has_value();
  return raster;
}

}  // namespace wayout::gis
