#include "maps/text_cursor.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/text.hpp"

namespace wayout::maps {
namespace {

// The last five: no-break, narrow no-break, ideographic and zero-width space; a stray byte order
// mark, as joined files have. Ctrl-Z ends old DOS files.
constexpr std::array<std::string_view, 10> kBlanks{
    " ", "\t", "\f", "\v", "\x1A", "\u00A0", "\u202F", "\u3000", "\u200B", "\uFEFF"};
constexpr std::size_t kLongestBlank = 3;
constexpr std::size_t kLongestPeekedWord = 40;

bool is_visible_ascii(char byte) { return byte > ' ' && byte < '\x7F'; }
bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

}  // namespace

std::size_t leading_blank(std::string_view text) {
  if (text.empty() || is_visible_ascii(text.front()) || ends_line(text.front())) return 0;
  for (const std::string_view blank : kBlanks)
    if (text.starts_with(blank)) return blank.size();
  return 0;
}

std::size_t trailing_blank(std::string_view text) {
  if (text.empty() || is_visible_ascii(text.back())) return 0;
  for (const std::string_view blank : kBlanks)
    if (text.ends_with(blank)) return blank.size();
  return 0;
}

std::size_t character_length(std::string_view text) {
  const auto length = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(text[0])));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  return std::ranges::all_of(text.substr(1, length - 1), continues) ? length : 0;
}

bool TextCursor::skip_blanks() {
  for (;; ++column_) {
    const std::string_view text = input_.peek(kLongestBlank);
    const std::size_t blank = leading_blank(text);
    if (blank == 0) return text.empty() || ends_line(text.front());
    input_.skip(blank);
  }
}

bool TextCursor::skip_space() {
  while (skip_blanks()) {
    const std::string_view text = input_.peek(2);
    if (text.empty()) return false;
    skip_lines(1, text.starts_with("\r\n") ? 2 : 1);
  }
  return true;
}

std::string_view TextCursor::peek_word() {
  const std::string_view text = input_.peek(kLongestPeekedWord).substr(0, kLongestPeekedWord);
  std::size_t length = 0;
  while (length < text.size() && !ends_line(text[length]) &&
         leading_blank(text.substr(length)) == 0)
    ++length;
  return text.substr(0, length);
}

std::string_view TextCursor::peek_line(std::size_t longest) {
  std::string_view line;
  for (std::size_t reach = 256;; reach *= 2) {
    const std::string_view text = input_.peek(reach).substr(0, reach);
    line = text.substr(0, text.find('\n'));
    line = line.substr(0, line.find('\r'));
    const bool whole = line.size() < reach;
    while (const std::size_t blank = trailing_blank(line)) line.remove_suffix(blank);
    if (whole || line.size() > longest + kLongestBlank || line.find('\0') != std::string_view::npos)
      return line;
  }
}

bool starts_as_binary(std::string_view text) {
  const auto byte = static_cast<std::uint8_t>(text.front());
  const bool control = (byte < ' ' && leading_blank(text) == 0) || byte == 0x7F;
  return control || character_length(text) == 0;
}

std::string describe_character(std::string_view text) {
  if (text.front() == '\t') return "a tab";
  if (leading_blank(text) != 0) return "a space";
  if (starts_as_binary(text))
    return fmt::format("byte 0x{:02X}", static_cast<std::uint8_t>(text.front()));
  return fmt::format("'{}'", text.substr(0, character_length(text)));
}

}  // namespace wayout::maps
