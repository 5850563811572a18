#pragma once

// Tables as spreadsheets save and open them.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/input.hpp"
#include "wayout/error.hpp"

namespace wayout::io {

struct CsvRow {
  std::uint64_t line = 0;
  std::vector<std::string> cells{};  ///< Without quotes or outer spaces. The last is not empty.

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

/// A table whose cells are separated by commas, semicolons, tabs or bars. It may have titles above
/// its header, empty rows, and rows that start with #.
class CsvTable {
 public:
  /// The names that one column may have, in lower case, with spaces between them.
  using Names = std::string_view;
  using HeaderTest = std::function<bool(const CsvRow&)>;

  /// Finds the first row that passes `is_header`; nothing if none does.
  [[nodiscard]] static std::optional<CsvTable> read(Input& input, const HeaderTest& is_header);

  /// The column of `header` with the earliest of `names`. A heading's
  /// case, its spaces and underscores, and a unit in brackets play no part.
  [[nodiscard]] static std::optional<std::size_t> find_column(const CsvRow& header, Names names);
  /// The same in this table's header. Throws `Error` if two columns have that name.
  [[nodiscard]] std::optional<std::size_t> column(Names names) const;

  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] const CsvRow& header() const { return header_; }
  /// None has more cells than the header.
  [[nodiscard]] const std::vector<CsvRow>& rows() const { return rows_; }
  [[nodiscard]] Place place(const CsvRow& row) const { return {name_, row.line}; }

  /// A finite number, with a decimal point or comma. Throws `Error` if it is none, or ambiguous.
  [[nodiscard]] double number(const CsvRow& row, std::size_t column) const;
  [[nodiscard]] std::int64_t whole_number(const CsvRow& row, std::size_t column) const;

 private:
  std::string name_;
  char delimiter_ = ',';
  CsvRow header_;
  std::vector<CsvRow> rows_;
};

/// `heading` as `CsvTable::Names` holds it.
[[nodiscard]] std::string plain_heading(std::string_view heading);

/// What stands in brackets in `heading`, or else what follows `name`: "min" in both "delay (min)"
/// and "delay_min".
[[nodiscard]] std::string unit_in_heading(std::string_view heading, std::string_view name);

/// `text` as a cell. An apostrophe goes before what a spreadsheet would run or turn into a number.
[[nodiscard]] std::string csv_text_cell(std::string_view text);
/// Takes that apostrophe off again.
[[nodiscard]] std::string_view without_text_guard(std::string_view cell);

}  // namespace wayout::io
