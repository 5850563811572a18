#pragma once

// The one place where bytes become UTF-8, through iconv.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "wayout/error.hpp"

namespace wayout::io {

constexpr std::string_view kNameEncoding =
    "save it as UTF-8, or name its encoding, as in ⟦encoding cp1252⟧ or ⟦encoding cp949⟧";

/// With U+FFFD for each byte that is not UTF-8. It is for what is shown, never for what is read.
[[nodiscard]] std::string as_valid_utf8(std::string_view text);

/// Turns one file's text into UTF-8, a piece at a time.
class Decoder {
 public:
  /// No byte becomes more bytes of UTF-8 than this, and no character takes more in either form.
  static constexpr std::size_t kLongestCharacter = 4;

  /// Throws `Error` if iconv does not know `encoding`. `file` is for messages.
  Decoder(std::string encoding, std::string file);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  /// Takes whole characters off the front of `bytes` while they fit `into`, and returns how much of
  /// that is filled. Bytes that mean nothing are an `Error`, as is part of a character in the
  /// `last`.
  std::size_t decode(std::string_view& bytes, std::span<char> into, bool last);
  [[nodiscard]] std::string decode_all(std::string_view bytes);

 private:
  std::string encoding_;
  Place place_;
  void* converter_;
};

}  // namespace wayout::io
