#include "maps/row_reader.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "maps/spacing.hpp"

namespace wayout::maps {
namespace {

// A thread takes about as long to start and to hand over as reading this many cells.
constexpr std::int64_t kCellsWorthAThread = std::int64_t{1} << 21;

bool is_size_line(std::string_view line, const Alphabet& alphabet) {
  return line.find_first_not_of("0123456789 \t") == std::string_view::npos &&
         std::ranges::any_of(line, [&](char c) { return alphabet.role(c) == Role::none; });
}

class RowReader {
 public:
  RowReader(TextCursor& cursor, const Alphabet& alphabet, const RowBlock& block)
      : cursor_(cursor), alphabet_(alphabet), block_(block), cols_(block.cols) {}

  Map read() && {
    // Nothing is allocated until a first row has borne out the width.
    if (!cursor_.skip_space()) fail_missing_row(0);
    check_row(cursor_.peek_line(longest_row()), 0);
    GridBuilder grid(alphabet_, block_.cols, likely_rows());
    if (block_.rows && std::int64_t{*block_.rows} * block_.cols >= kCellsWorthAThread &&
        *block_.rows >= 4 * kTileSide && thread_count(block_.threads) > 1)
      add_halves_at_once(grid, *block_.rows);
    add_rows(grid, block_.rows);
    if (block_.people && std::cmp_less(grid.people().size(), *block_.people))
      fail_people({cursor_.input().name(), block_.size_line, 1},
                  grid.people().empty() ? "nobody is on this map" : "this map has only 1 person");
    if (block_.person_places != nullptr) *block_.person_places = std::move(places_);
    return std::move(grid).finish();
  }

 private:
  struct Start {
    std::uint64_t line = 0;
    std::uint64_t column = 0;
  };

  [[nodiscard]] std::size_t longest_row() const {
    return std::max<std::size_t>(cols_, block_.rows.value_or(0)) + 4096;
  }

  std::int32_t likely_rows() {
    const std::uint64_t bytes = cursor_.input().most_left().value_or(0);
    const std::int64_t most = std::min(Map::kMaxSide, Map::kMaxCells / block_.cols);
    return static_cast<std::int32_t>(std::clamp<std::uint64_t>(
        (bytes + 1) / (cols_ + 1), 1, block_.rows.value_or(static_cast<std::int32_t>(most))));
  }

  // Until the grid has `end` rows, or else to the end of the text.
  void add_rows(GridBuilder& grid, std::optional<std::int32_t> end) {
    while (grid.rows() != end && (end || cursor_.skip_space())) {
      const std::int32_t most = end ? *end - grid.rows() : std::numeric_limits<std::int32_t>::max();
      if (!add_clean_bands(grid, most)) add_untidy_band(grid, std::min(most, kTileSide));
    }
  }

  // A second reader starts where the lower half would if all rows were spaced as the first is.
  // Its work counts only if the upper half ends just there and the lower has no fault. Otherwise
  // that half is left to be read again, so maps and errors are those of one reader.
  void add_halves_at_once(GridBuilder& grid, std::int32_t rows) {
    const std::optional<Spacing> spacing =
        Spacing::after_row(cursor_.input().peek(cols_ + Spacing::kLongestGap), cols_);
    const std::optional<std::uint64_t> start = cursor_.input().offset();
    const std::int32_t upper_rows = rows / 2 / kTileSide * kTileSide;
    std::optional<GridBuilder> lower = grid.part(upper_rows, rows);
    if (!spacing || !start || !lower) return;
    const std::uint64_t offset = *start + upper_rows * spacing->pitch();
    const std::uint64_t line = cursor_.line() + upper_rows;
    const std::uint64_t column = spacing->indent + 1;

    io::Input input = cursor_.input().fork(offset);
    TextCursor cursor(input, line, column);
    const RowBlock block{.cols = block_.cols, .rows = rows, .people = block_.people};
    RowReader reader(cursor, alphabet_, block);
    run_both(true, [&](std::size_t half) {
      if (half == 0) return add_rows(grid, upper_rows);
      try {
        reader.add_rows(*lower, rows);
      } catch (const Error&) {
        lower.reset();
      }
    });

    const bool halves_meet = cursor_.skip_space() && cursor_.input().offset() == offset &&
                             cursor_.line() == line && cursor_.column() == column;
    if (!lower || !halves_meet || !input.offset() ||
        std::cmp_greater(places_.size() + reader.places_.size(), block_.people.value_or(0)))
      return;
    grid.append(*lower);
    places_.insert(places_.end(), reader.places_.begin(), reader.places_.end());
    cursor_.skip_to(cursor);
  }

  // Takes the bands in the window, of at most `most` rows in all, whose rows are evenly spaced.
  bool add_clean_bands(GridBuilder& grid, std::int32_t most) {
    if (!cursor_.skip_space()) return false;
    const std::string_view text =
        cursor_.input().peek(std::min(most, kTileSide) * (cols_ + Spacing::kLongestGap));
    const std::optional<Spacing> spacing = Spacing::after_row(text, cols_);
    if (!spacing) return false;
    const std::size_t pitch = spacing->pitch();
    std::int32_t taken = 0;
    while (taken != most) {
      const int rows = std::min(kTileSide, most - taken);
      if (!spacing->holds(text, std::max(taken - 1, 0), taken + rows - 1) ||
          !grid.add({&text[taken * pitch], pitch, rows, block_.cols}))
        break;
      check_band(grid, [&](int row) -> Start {
        return {cursor_.line() + taken + row,
                taken + row == 0 ? cursor_.column() : spacing->indent + 1};
      });
      taken += rows;
    }
    if (taken > 1) cursor_.skip_lines(taken - 1, (taken - 1) * pitch);
    if (taken > 0) cursor_.skip(cols_);
    return taken > 0;
  }

  // Takes rows one at a time, and so finds the place of any fault.
  void add_untidy_band(GridBuilder& grid, int rows) {
    std::string band;
    std::array<Start, kTileSide> starts;
    int row = 0;
    for (; row < rows && cursor_.skip_space(); ++row) {
      const std::string_view line = cursor_.peek_line(longest_row());
      check_row(line, grid.rows() + row);
      starts[row] = {cursor_.line(), cursor_.column()};
      band += line;
      cursor_.skip(line.size());
    }
    if (row < rows && block_.rows) fail_missing_row(grid.rows() + row);
    band.append(io::Input::kPadding, '\0');
    grid.add({band.data(), cols_, row, block_.cols});
    check_band(grid, [&](int index) { return starts[index]; });
  }

  void check_row(std::string_view line, std::int32_t row) {
    const auto unknown =
        std::ranges::find(line, Role::none, [&](char symbol) { return alphabet_.role(symbol); });
    if (unknown != line.end()) {
      if (block_.rows && row > 0 && is_size_line(line, alphabet_)) fail_missing_row(row);
      fail_symbol(line, unknown - line.begin());
    }
    if (line.size() != cols_) fail_width(line.size(), row);
  }

  // Of the band that was just added. It also notes where its people stand in the file.
  template <typename StartOf>
  void check_band(const GridBuilder& grid, StartOf start_of_row) {
    if (!block_.rows) check_map_size(grid.rows(), block_.cols, {cursor_.input().name()});
    if (!block_.people || grid.people().size() == places_.size()) return;
    std::vector<Person> added(grid.people().begin() + std::ssize(places_), grid.people().end());
    std::ranges::sort(added, {}, &Person::start);
    for (const Person& person : added) {
      const Start start = start_of_row(person.start.row % kTileSide);
      places_.push_back({cursor_.input().name(), start.line, start.column + person.start.col});
      if (std::ssize(places_) > *block_.people)
        fail_people(places_.back(), "this is one person too many");
    }
  }

  [[noreturn]] void fail_people(Place place, std::string_view cause) const {
    throw Error(std::move(place),
                fmt::format("{}; mark exactly {} with '{}'", cause, counted(*block_.people, "cell"),
                            alphabet_.symbol(Role::person)));
  }

  [[noreturn]] void fail_symbol(std::string_view line, std::size_t offset) const {
    Place place = cursor_.place();
    place.column += offset;
    const std::string_view rest = line.substr(offset);
    if (block_.on_unknown) block_.on_unknown(place, rest);
    if (starts_as_binary(rest))
      throw Error(place, fmt::format("{} is binary data, not UTF-8 text; {}",
                                     describe_character(rest), io::kNameEncoding));
    throw Error(place, fmt::format("{} is an unknown symbol here; each cell must be {}",
                                   describe_character(rest), alphabet_.describe()));
  }

  [[noreturn]] void fail_missing_row(std::int32_t found) const {
    throw Error(cursor_.place(),
                fmt::format("the map ends after {}, but line {} sets the height to {}; add the "
                            "missing {} or correct the height",
                            counted(found, "row"), block_.height_line, *block_.rows,
                            *block_.rows - found == 1 ? "row" : "rows"));
  }

  [[noreturn]] void fail_width(std::size_t length, std::int32_t row) {
    Place place = cursor_.place();
    place.column += std::min(length, cols_);
    const auto cells = static_cast<std::int64_t>(length);
    const std::string cause = length > longest_row() ? "this row is too long"
                              : length > cols_
                                  ? fmt::format("this row has {}", counted(cells, "cell"))
                                  : fmt::format("this row ends after {}", counted(cells, "cell"));
    std::string fix = length > cols_ ? "remove the extra cells"
                                     : fmt::format("add {}", counted(block_.cols - cells, "cell"));
    fix += " or correct the width";
    if (row == 0 && block_.rows == cells && fits_swapped())
      fix = fmt::format("the map is {} of {}, so swap rows and columns in the header",
                        counted(block_.cols, "row"), counted(cells, "cell"));
    throw Error(place, fmt::format("{}, but line {} sets the width to {}; {}", cause,
                                   block_.size_line, cols_, fix));
  }

  // Reads on, so it serves an error only.
  bool fits_swapped() {
    std::size_t rows = 0;
    for (; rows <= cols_ && cursor_.skip_space(); ++rows) {
      const std::string_view line = cursor_.peek_line(longest_row());
      if (std::cmp_not_equal(line.size(), *block_.rows) || is_size_line(line, alphabet_)) break;
      cursor_.skip(line.size());
    }
    return rows == cols_;
  }

  TextCursor& cursor_;
  const Alphabet& alphabet_;
  const RowBlock& block_;
  std::size_t cols_;
  std::vector<Place> places_;
};

}  // namespace

Map read_rows(TextCursor& cursor, const Alphabet& alphabet, const RowBlock& block) {
  return RowReader(cursor, alphabet, block).read();
}

}  // namespace wayout::maps
