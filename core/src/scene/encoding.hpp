#pragma once

// Detects and decodes the text encodings that editors save.

#include <cstdint>
#include <string>
#include <string_view>

namespace pliant::core {

struct Character {
  std::uint32_t code = 0;  ///< the byte itself, if it starts no valid character
  std::size_t bytes = 1;
  bool valid = true;
};

/// Of UTF-8 text that is not empty.
Character first_character(std::string_view text);
bool is_utf8(std::string_view text);

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252. Throws InputError.
std::string to_utf8(std::string_view bytes);

}  // namespace pliant::core
