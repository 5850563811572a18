#include "maps/symbol_grid.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "grid/layers.hpp"
#include "maps/legend_advice.hpp"
#include "maps/map_builder.hpp"
#include "maps/readers.hpp"

namespace wayout::maps {
namespace {

constexpr std::size_t kMostScanned = std::size_t{4} << 20;
// A few long lines among many empty ones can stand for any number of cells.
constexpr std::int64_t kMostPadding = std::int64_t{1} << 28;

struct Line {
  std::string_view text;
  std::size_t bytes;  // With its line end. 0 after the last line.
};

// Unlike the cursor's own lines, these keep their blanks. Binary data ends a line early.
Line peek_raw_line(io::Input& input) {
  for (std::size_t reach = 256;; reach *= 2) {
    const std::string_view ahead = input.peek(reach + 1);
    std::string_view text = ahead.substr(0, reach);
    text = text.substr(0, text.find('\n'));
    text = text.substr(0, text.find('\r'));
    if (text.size() == reach && text.find('\0') == std::string_view::npos) continue;
    const std::size_t end = text.size() + (ahead.substr(text.size()).starts_with("\r\n") ? 2 : 1);
    return {text, std::min(end, ahead.size())};
  }
}

std::string_view whole_lines(std::string_view text, std::size_t most) {
  if (text.size() < most) return text;
  return text.substr(0, text.find_last_of("\r\n", most) + 1);
}

class SymbolGridReader {
 public:
  SymbolGridReader(TextCursor& cursor, const Legend& legend, const Notation& notation)
      : cursor_(cursor),
        notation_(notation),
        layout_(notation.layout),
        table_(legend, notation.usual, layout_),
        sample_(sample_of(cursor.input())) {}

  Map read(std::optional<RowBlock> size, std::vector<std::string>& warnings) {
    if (table_.alphabet()) return read_bytes(size);
    if (layout_.space_is_cell) return read_ragged(warnings);
    if (size) cols_ = size->cols;
    if (size) size_line_ = size->size_line;
    return read_even();
  }

 private:
  Map read_bytes(std::optional<RowBlock> size) {
    if (!size) {
      if (!cursor_.skip_space()) fail_empty();
      const auto cols = std::ssize(cursor_.peek_line(Map::kMaxSide));
      check_map_size(1, cols, cursor_.place());
      size = {.cols = static_cast<std::int32_t>(cols), .size_line = cursor_.line()};
    }
    size->on_unknown = [&](const Place& place, std::string_view rest) {
      fail_symbol(place, std::string(take_symbol(rest)));
    };
    return read_rows(cursor_, *table_.alphabet(), *size);
  }

  // Every row has the width of the first. Blank lines are passed over.
  Map read_even() {
    std::optional<MapBuilder> builder;
    for (Line line{}; (line = split_line()).bytes != 0; cursor_.skip_lines(1, line.bytes)) {
      if (cells_.empty()) continue;
      if (layout_.is_table()) drop_margin(line.text);
      translate(line.text);
      if (cols_ == 0) size_line_ = cursor_.line();
      if (cols_ == 0) cols_ = std::ssize(cells_);
      if (std::ssize(cells_) != cols_) fail_width(line.text);
      if (!builder) builder.emplace(cursor_.input().name(), cols_, MapBuilder::Unit::cell);
      builder->add_row(meanings_);
    }
    if (!builder) fail_empty();
    return builder->finish();
  }

  // Space is a cell, and editors remove it from the ends of lines. So the longest row sets the
  // width, and an empty line is a row, unless only empty lines follow it.
  Map read_ragged(std::vector<std::string>& warnings) {
    const Extent extent = measure();
    if (extent.rows == 0) fail_empty();
    check_map_size(extent.rows, extent.cols, {cursor_.input().name()});
    const std::int64_t padding = extent.rows * extent.cols - extent.cells;
    if (padding > std::max(kMostPadding, extent.cells))
      throw Error({cursor_.input().name()},
                  fmt::format("filling every row up to the longest would add {}; look for missing "
                              "line breaks",
                              counted(padding, "cell")),
                  Error::Kind::limit);
    MapBuilder builder(cursor_.input().name(), extent.cols, MapBuilder::Unit::cell);
    for (std::int64_t rows = 0; rows < extent.rows;) {
      const Line line = split_line();
      if (is_row()) {
        translate(line.text);
        meanings_.resize(extent.cols, table_.find(" "));
        builder.add_row(meanings_);
        ++rows;
      }
      cursor_.skip_lines(1, line.bytes);
    }
    if (padding > 0 && extent.empty_at_end > 0)
      warnings.push_back(
          fmt::format("{}: the map was taken to end before the last {}; if those are "
                      "rows of spaces, put a space on the last one",
                      cursor_.input().name(), counted(extent.empty_at_end, "empty line")));
    return builder.finish();
  }

  struct Extent {
    std::int64_t rows = 0;
    std::int64_t cols = 0;
    std::int64_t cells = 0;
    std::int64_t empty_at_end = 0;
  };

  Extent measure() {
    io::Input& input = cursor_.input();
    // Binary data is refused on its first line, so there is no need to see the rest.
    const bool binary = sample_.find('\0') != std::string::npos;
    io::Input ahead = io::Input::from_memory(binary ? sample_ : input.peek_all());
    Extent extent;
    for (Line line{}; (line = peek_raw_line(ahead)).bytes != 0; ahead.skip(line.bytes)) {
      layout_.split(line.text, cells_);
      if (is_row()) ++extent.empty_at_end;
      if (cells_.empty()) continue;
      extent.rows += std::exchange(extent.empty_at_end, 0);
      extent.cols = std::max<std::int64_t>(extent.cols, std::ssize(cells_));
      extent.cells += std::ssize(cells_);
    }
    return extent;
  }

  [[nodiscard]] bool is_row() const { return !cells_.empty() || !layout_.is_table(); }

  Line split_line() {
    const Line line = peek_raw_line(cursor_.input());
    layout_.split(line.text, cells_);
    return line;
  }

  // Empty columns at the left are a margin only if every row has as many.
  void drop_margin(std::string_view line) {
    const auto first =
        std::ranges::find_if(cells_, [](WrittenCell cell) { return cell.text != " "; });
    const auto empty = first - cells_.begin();
    if (!margin_) margin_ = {cursor_.place(), empty};
    if (empty < margin_->second) fail_symbol(margin_->first, " ");
    if (empty > margin_->second) fail_symbol(place_of(line, cells_[margin_->second].offset), " ");
    cells_.erase(cells_.begin(), first);
  }

  void translate(std::string_view line) {
    meanings_.clear();
    for (const WrittenCell cell : cells_) {
      meanings_.push_back(table_.find(cell.text));
      if (meanings_.back().role == Role::none)
        fail_symbol(place_of(line, cell.offset), std::string(cell.text));
    }
  }

  [[nodiscard]] Place place_of(std::string_view line, std::size_t offset) const {
    Place place = cursor_.place();
    place.column += std::ranges::count_if(line.substr(0, offset),
                                          [](char byte) { return (byte & 0xC0) != 0x80; });
    return place;
  }

  [[noreturn]] void fail_empty() const {
    throw Error({cursor_.input().name(), cursor_.line(), 1}, "the input is empty; give it a map");
  }

  [[noreturn]] void fail_width(std::string_view line) const {
    const std::int64_t cells = std::ssize(cells_);
    const Place place = place_of(line, cells > cols_ ? cells_[cols_].offset : line.size());
    std::string fix = cells > cols_ ? "remove the extra cells"
                                    : fmt::format("add {}", counted(cols_ - cells, "cell"));
    if (layout_.separator != 0)
      fix += fmt::format(", or give {} a role, as in {}",
                         layout_.is_table() ? "empty cells" : "spaces", advice(" "));
    throw Error(place, fmt::format("this row {} {}, but line {} sets the width to {}; {}",
                                   cells > cols_ ? "has" : "ends after", counted(cells, "cell"),
                                   size_line_, cols_, fix));
  }

  [[noreturn]] void fail_symbol(const Place& place, const std::string& cell) const {
    for (std::string_view rest = cell; !rest.empty(); static_cast<void>(take_symbol(rest)))
      if (starts_as_binary(rest))
        throw Error(place, fmt::format("{} is binary data, not UTF-8 text; {}",
                                       describe_character(rest), io::kNameEncoding));
    const std::string what = cell == " " && layout_.is_table() ? "an empty cell"
                             : is_one_symbol(cell)             ? describe_character(cell)
                                                   : fmt::format("'{}'", cell.substr(0, 32));
    if (looks_like_contest(sample_) && is_number(cell) && !layout_.is_table())
      throw Error(place, fmt::format("{} is an unknown symbol, and looks like the header of a "
                                     "contest file; drop ⟦legend⟧ and ⟦format⟧ to read it as one, "
                                     "or remove the header",
                                     printable(what)));
    const bool in_title = place.line == 1 && starts_with_title(sample_, layout_);
    throw Error(
        place,
        fmt::format("{} is an unknown symbol; {}, or give each symbol its "
                    "role (wall, floor, door, exit, person, fire, up or down), as in: {}",
                    printable(what), in_title ? "remove any title above the map" : "correct it",
                    advice(cell)));
  }

  // Reads on, so it serves an error only.
  [[nodiscard]] std::string advice(std::string_view unknown) const {
    LegendAdvice advice(table_, layout_, notation_.lapsing);
    advice.note(unknown);
    advice.scan(whole_lines(sample_, kSampleBytes));
    advice.scan(whole_lines(cursor_.input().peek(kMostScanned), kMostScanned));
    if (sample_.size() >= kSampleBytes) advice.keep_all_lapsing();
    return advice.flags();
  }

  TextCursor& cursor_;
  const Notation& notation_;
  const TextLayout& layout_;
  SymbolTable table_;
  std::string sample_;
  std::vector<WrittenCell> cells_;
  std::vector<Meaning> meanings_;
  std::int64_t cols_ = 0;
  std::uint64_t size_line_ = 0;
  std::optional<std::pair<Place, std::ptrdiff_t>> margin_;  // The first row, and its empty columns.
};

}  // namespace

Map read_symbol_grid(TextCursor& cursor, const Legend& legend, const Notation& notation,
                     std::optional<RowBlock> size, std::vector<std::string>& warnings) {
  return SymbolGridReader(cursor, legend, notation).read(std::move(size), warnings);
}

}  // namespace wayout::maps
