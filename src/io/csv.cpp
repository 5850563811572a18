#include "io/csv.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "io/words.hpp"

namespace wayout::io {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// Splits text into rows, and passes over those that are empty or comments.
class RowReader {
 public:
  RowReader(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {}

  std::optional<CsvRow> next() {
    while (!text_.empty()) {
      CsvRow row{line_};
      do {
        row.cells.push_back(take_cell());
      } while (take(delimiter_));
      take('\r');
      take('\n');
      ++line_;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (row.cells.size() > 1 || (row.cells.size() == 1 && row.cells[0][0] != '#')) return row;
    }
    return std::nullopt;
  }

  /// The line of a quote that was never closed, or 0.
  [[nodiscard]] std::uint64_t open_quote() const { return open_quote_; }

 private:
  bool take(char c) {
    const bool found = text_.starts_with(c);
    if (found) text_.remove_prefix(1);
    return found;
  }

  std::string_view take_until(std::string_view ends) {
    const std::string_view part = text_.substr(0, text_.find_first_of(ends));
    text_.remove_prefix(part.size());
    return part;
  }

  std::string take_cell() {
    while (take(' ')) continue;
    std::string cell;
    for (bool quoted = take('"'); quoted;) {
      cell += take_until("\"");
      if (!take('"')) open_quote_ = line_;
      quoted = take('"');
      if (quoted) cell += '"';
    }
    line_ += std::ranges::count(cell, '\n');
    cell += take_until(std::string{delimiter_, '\r', '\n'});
    return std::string(stripped(cell));
  }

  std::string_view text_;
  char delimiter_;
  std::uint64_t line_ = 1;
  std::uint64_t open_quote_ = 0;
};

// Whether `mark` parts the whole digits of `number` into thousands.
bool is_grouped(std::string_view number, char mark) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  number = number.substr(0, number.find_first_not_of(std::string("0123456789") + mark));
  if (number.size() < 5 || number.size() % 4 == 0 || number[0] == '0') return false;
  for (std::size_t i = 0; i < number.size(); ++i)
    if ((number[i] == mark) != ((number.size() - i) % 4 == 0)) return false;
  return true;
}

// Reads "1,234.5", "1.234,5", "1 234,5" and "1'234.5". A lone comma or point is a decimal one.
std::optional<double> parse_spreadsheet_number(std::string text) {
  if (text.size() > kLongestNumber) return std::nullopt;
  for (const std::string_view space : {"\u00A0", "\u202F", "’"})
    for (std::size_t at = 0; (at = text.find(space, at)) != kNowhere;)
      text.replace(at, space.size(), " ");
  if (const std::optional<double> number = parse_real_with_comma(text)) return number;
  for (const char mark : {',', '.', ' ', '\''}) {
    if (!is_grouped(text, mark)) continue;
    std::erase(text, mark);
    return parse_real_with_comma(text);
  }
  return std::nullopt;
}

bool needs_text_guard(std::string_view text) {
  if (text.empty()) return false;
  if (std::string_view("=+-@\t\r").find(text[0]) != kNowhere) return true;
  if (const std::string_view inner = stripped(text); inner != text) return needs_text_guard(inner);
  // A short whole number looks the same as text, but "007", "1-2" and "3e4" do not.
  const bool whole = text.find_first_not_of("0123456789") == kNowhere;
  if (whole) return text.size() > 11 || (text.size() > 1 && text[0] == '0');
  return text.find_first_not_of("0123456789.,/-:%eE ") == kNowhere && text[0] <= '9' &&
         text.find_first_of("0123456789") != kNowhere;
}

}  // namespace

std::string plain_heading(std::string_view heading) {
  std::string plain = lower_case(heading.substr(0, heading.find_first_of("([")));
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '#'; });
  return plain;
}

std::string unit_in_heading(std::string_view heading, std::string_view name) {
  const std::size_t bracket = heading.find_first_of("([");
  if (bracket != kNowhere)
    return std::string(
        heading.substr(bracket + 1, heading.find_first_of(")]", bracket) - bracket - 1));
  const std::string plain = plain_heading(heading);
  return plain.starts_with(name) ? plain.substr(name.size()) : plain;
}

std::optional<CsvTable> CsvTable::read(Input& input, const HeaderTest& is_header) {
  constexpr int kMostTitleRows = 100;
  input.decode_as_text();
  CsvTable table;
  table.name_ = input.name();
  std::string_view text = input.peek_all();
  while (text.ends_with('\x1A')) text.remove_suffix(1);

  std::optional<RowReader> body;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    RowReader reader(text, delimiter);
    std::optional<CsvRow> row = reader.next();
    for (int i = 0; row && !is_header(*row); ++i)
      row = i < kMostTitleRows ? reader.next() : std::nullopt;
    if (!row || (body && row->line >= table.header_.line)) continue;
    table.header_ = std::move(*row);
    table.delimiter_ = delimiter;
    body = reader;
  }
  if (!body) return std::nullopt;

  const std::size_t width = table.header_.cells.size();
  while (std::optional<CsvRow> row = body->next()) {
    if (row->cells == table.header_.cells) continue;  // Files that were joined repeat it.
    if (row->cells.size() > width)
      throw Error(table.place(*row),
                  fmt::format("this row has {} cells, but line {} names {}; put quotes around a "
                              "cell that holds {}",
                              row->cells.size(), table.header_.line,
                              counted(std::ssize(table.header_.cells), "column"),
                              excerpt({&table.delimiter_, 1})));
    table.rows_.push_back(std::move(*row));
  }
  if (body->open_quote() != 0)
    throw Error({table.name_, body->open_quote()}, "a quote opens here and never closes; close it");
  return table;
}

std::optional<std::size_t> CsvTable::find_column(const CsvRow& header, Names names) {
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    const auto found = std::ranges::find(header.cells, name, plain_heading);
    if (found != header.cells.end()) return found - header.cells.begin();
    names = stripped(names.substr(name.size()));
  }
  return std::nullopt;
}

std::optional<std::size_t> CsvTable::column(Names names) const {
  const std::optional<std::size_t> found = find_column(header_, names);
  if (found &&
      std::ranges::count(header_.cells, plain_heading(header_.cells[*found]), plain_heading) > 1)
    throw Error(place(header_), fmt::format("two columns are named {}; rename or remove one",
                                            excerpt(header_.cells[*found])));
  return found;
}

double CsvTable::number(const CsvRow& row, std::size_t column) const {
  const std::string_view cell = row.cell(column);
  const std::optional<double> number = parse_spreadsheet_number(std::string(cell));
  if (!number || !std::isfinite(*number))
    throw Error(place(row), fmt::format("column {} holds {}; give a number", column + 1,
                                        cell.empty() ? "nothing" : excerpt(cell)));
  // Semicolons are what spreadsheets use where the comma is decimal.
  if (delimiter_ != ';' && is_grouped(cell, ',') && parse_real_with_comma(cell))
    throw Error(place(row), fmt::format("the comma in {} may be a decimal one or group thousands; "
                                        "write the number with a decimal point or none",
                                        excerpt(cell)));
  return *number;
}

std::int64_t CsvTable::whole_number(const CsvRow& row, std::size_t column) const {
  const double found = number(row, column);
  if (found == std::floor(found) && std::abs(found) < 1e15) return static_cast<std::int64_t>(found);
  throw Error(place(row), fmt::format("column {} holds {}; give a whole number", column + 1,
                                      excerpt(row.cell(column))));
}

std::string csv_text_cell(std::string_view text) {
  std::string cell = needs_text_guard(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of("\",;\t\r\n") == kNowhere ? cell : '"' + cell + '"';
}

std::string_view without_text_guard(std::string_view cell) {
  return cell.starts_with('\'') && needs_text_guard(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace wayout::io
