#include "gis/esri_ascii.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "gis/gdal.hpp"
#include "gis/placement.hpp"
#include "gis/samples.hpp"
#include "grid/layers.hpp"
#include "io/words.hpp"

namespace wayout::gis {
namespace {

/// Splits an input at white space, and knows where each word was.
class Words {
 public:
  explicit Words(io::Input& input) : input_(input) { advance(); }

  /// Empty at the end. Valid until `advance`.
  [[nodiscard]] std::string_view current() const { return word_; }
  [[nodiscard]] Place place() const { return {input_.name(), line_, column_}; }

  void advance() {
    input_.skip(word_.size());
    column_ += word_.size();
    std::string_view text = input_.peek(io::kLongestNumber);
    for (; !text.empty() && is_space(text[0]); text = input_.peek(io::kLongestNumber)) {
      ++column_;
      if (text[0] == '\n' || (text[0] == '\r' && !text.starts_with("\r\n"))) {
        ++line_;
        column_ = 1;
      }
      input_.skip(1);
    }
    text = text.substr(0, io::kLongestNumber);
    word_ = {text.begin(), std::ranges::find_if(text, is_space)};
    if (word_.size() == io::kLongestNumber)
      throw Error(place(), fmt::format("{} is too long for a number; separate the values by spaces",
                                       io::excerpt(word_)));
  }

 private:
  // DOS ends a file with Ctrl-Z.
  static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A'; }

  io::Input& input_;
  std::string_view word_;
  std::uint64_t line_ = 1;
  std::uint64_t column_ = 1;
};

struct Header {
  std::optional<double> cols, rows, left, bottom, centre_x, centre_y, size, width, height, nodata;
};

struct HeaderKey {
  std::string_view name;
  std::optional<double> Header::* value;
};

constexpr std::array kKeys{
    HeaderKey{"ncols", &Header::cols},         HeaderKey{"nrows", &Header::rows},
    HeaderKey{"xllcorner", &Header::left},     HeaderKey{"yllcorner", &Header::bottom},
    HeaderKey{"xllcenter", &Header::centre_x}, HeaderKey{"yllcenter", &Header::centre_y},
    HeaderKey{"xllcentre", &Header::centre_x}, HeaderKey{"yllcentre", &Header::centre_y},
    HeaderKey{"cellsize", &Header::size},      HeaderKey{"dx", &Header::width},
    HeaderKey{"dy", &Header::height},          HeaderKey{"nodata_value", &Header::nodata},
    HeaderKey{"nodata", &Header::nodata},
};

const HeaderKey* find_key(std::string_view word) {
  const auto key = std::ranges::find(kKeys, io::lower_case(word), &HeaderKey::name);
  return key == kKeys.end() ? nullptr : &*key;
}

Header read_header(Words& words) {
  Header header;
  while (const HeaderKey* const key = find_key(words.current())) {
    if (header.*key->value)
      throw Error(words.place(), fmt::format("{} is given twice; keep one", key->name));
    words.advance();
    if (key->value == &Header::nodata && words.current() == "null")
      throw NeedsGdal(words.place().file, "this grid writes nodata as null");
    const std::optional<double> number = io::parse_real_with_comma(words.current());
    if (!number || (!std::isfinite(*number) && key->value != &Header::nodata))
      throw Error(words.place(), fmt::format("{} is followed by {}; give it a number", key->name,
                                             io::excerpt(words.current())));
    header.*key->value = number;
    words.advance();
  }
  return header;
}

double required(std::optional<double> value, std::string_view key, const Words& words) {
  if (value) return *value;
  throw Error(words.place(), fmt::format("the header ends here without {}; add that line", key));
}

std::int64_t side(std::optional<double> value, std::string_view key, const Words& words) {
  const double cells = required(value, key, words);
  if (cells >= 1 && cells == std::floor(cells))
    return static_cast<std::int64_t>(std::min(cells, 1e18));
  throw Error({words.place().file},
              fmt::format("{} is {}; give a whole number of 1 or more", key, cells));
}

Georeference georeference_of(const Header& header, std::int64_t rows, const Words& words) {
  const double width = required(header.width ? header.width : header.size, "cellsize", words);
  const double height = required(header.height ? header.height : header.size, "dy", words);
  if (width <= 0 || height <= 0)
    throw Error({words.place().file},
                fmt::format("the cell size is {}; give one above 0", std::min(width, height)));
  const double left =
      header.centre_x ? *header.centre_x - width / 2 : required(header.left, "xllcorner", words);
  const double bottom =
      header.centre_y ? *header.centre_y - height / 2 : required(header.bottom, "yllcorner", words);
  return {.cell_width = width,
          .cell_height = height,
          .top_left = Georeference::Point{left, bottom + static_cast<double>(rows) * height}};
}

/// Reads the values. A file may have decimal commas or decimal points; with both, its commas
/// could just as well group thousands.
class Values {
 public:
  Values(Words& words, std::int64_t rows, std::int64_t cols)
      : words_(words), size_(fmt::format("nrows {} and ncols {}", rows, cols)), due_(rows * cols) {}

  double next() {
    const std::string_view word = words_.current();
    if (word.empty())
      throw Error(words_.place(),
                  fmt::format("the file ends {} short of what {} call for; copy or export it again",
                              counted(due_, "value"), size_));
    const bool has_comma = word.find(',') != std::string_view::npos;
    const std::optional<double> number =
        has_comma ? io::parse_real_with_comma(word) : io::parse_real(word);
    if (!number)
      throw Error(words_.place(),
                  fmt::format("{} is not a number; write numbers with spaces between them, and the "
                              "NODATA_value for a cell that has none",
                              io::excerpt(word)));
    seen_comma_ |= has_comma;
    seen_point_ |= !has_comma && std::abs(*number - std::trunc(*number)) > 0;
    if (seen_comma_ && seen_point_)
      throw Error(words_.place(),
                  "the values up to here hold both commas and decimal points; write them all with "
                  "a decimal point and no thousands separator");
    --due_;
    words_.advance();
    return *number;
  }

  void require_end() const {
    if (words_.current().empty()) return;
    throw Error(words_.place(),
                fmt::format("{} follows the last value that {} call for; correct the header or "
                            "remove the rest",
                            io::excerpt(words_.current()), size_));
  }

 private:
  Words& words_;
  std::string size_;
  std::int64_t due_;
  bool seen_comma_ = false;
  bool seen_point_ = false;
};

std::string header_text(const Layer& layer, const Storage& storage) {
  const Georeference grid = placed(layer.georeference, layer.rows);
  std::string text = fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n", layer.cols,
                                 layer.rows, io::real_text(grid.top_left->x),
                                 io::real_text(grid.top_left->y - layer.rows * grid.cell_height));
  const std::string width = io::real_text(grid.cell_width);
  const std::string height = io::real_text(grid.cell_height);
  // gdalwarp leaves square cells unequal in their last digits, and few programs read dx and dy.
  const bool square = std::abs(grid.cell_width / grid.cell_height - 1) < 1e-12;
  text +=
      square ? fmt::format("cellsize {}\n", width) : fmt::format("dx {}\ndy {}\n", width, height);
  return text + fmt::format("NODATA_value {}\n", io::real_text(storage.nodata));
}

}  // namespace

bool looks_like_esri_ascii(std::string_view start) {
  start = io::stripped(start);
  return find_key(start.substr(0, start.find_first_of(" \t"))) != nullptr;
}

Raster read_esri_ascii(io::Input& input, const RasterOptions& options) {
  Words words(input);
  const Header header = read_header(words);
  const std::int64_t cols = side(header.cols, "ncols", words);
  const std::int64_t rows = side(header.rows, "nrows", words);
  const Georeference georeference = georeference_of(header, rows, words);
  check_map_size(rows, cols, {input.name()});
  Values values(words, rows, cols);
  // A file that cannot hold its values is read for the place of the fault, but not stored.
  if (std::cmp_less(input.most_left().value_or(UINT64_MAX), 2 * rows * cols - 1))
    while (true) values.next();
  if (options.part == RasterOptions::Part::header)
    return {.rows = static_cast<std::int32_t>(rows),
            .cols = static_cast<std::int32_t>(cols),
            .georeference = georeference,
            .name = input.name()};

  RasterBuilder builder(rows, cols, {input.name()});
  const auto cells = static_cast<std::size_t>(rows * cols);
  std::array<double, 1024> buffer;
  for (std::size_t done = 0; done < cells; done += buffer.size()) {
    const auto numbers = std::span(buffer).first(std::min(buffer.size(), cells - done));
    for (double& number : numbers) number = values.next();
    blank_nodata(numbers, options.nodata ? options.nodata : header.nodata);
    builder.put(done, numbers);
  }
  values.require_end();
  Raster raster = std::move(builder).finish();
  raster.georeference = georeference;
  raster.has_nodata = header.nodata.has_value();
  return raster;
}

void write_esri_ascii(const Layer& layer, io::OutputFile& file) {
  if (layer.georeference && layer.georeference->rotation != 0)
    throw Error({file.path()}, "ESRI ASCII cannot hold a rotated map; write a .tif instead");
  const Storage storage = Storage::of(layer);
  const std::string nodata = io::real_text(storage.nodata);
  std::string text = header_text(layer, storage);
  std::vector<double> numbers(layer.cols);
  for (std::int32_t row = 0; row < layer.rows; ++row) {
    layer.read_row(row, numbers);
    for (const double number : numbers) {
      if (!std::isfinite(number)) {
        text += nodata;
      } else if (storage.needs_doubles) {
        io::append_real(text, number);
      } else {
        io::append_real(text, static_cast<float>(number));
      }
      text += ' ';
    }
    text.back() = '\n';
    if (text.size() < Layer::kBytesAtOnce) continue;
    file.write(text);
    text.clear();
  }
  file.write(text);
}

}  // namespace wayout::gis
