#pragma once

// All text in the core is UTF-8. A file's bytes become so in to_utf8, and nowhere else.

#include <cstdint>
#include <string>
#include <string_view>

namespace pliant::core {

struct Character {
  std::uint32_t code = 0;  ///< the byte itself, if it starts no valid character
  std::size_t bytes = 1;
  bool valid = true;
};

/// Of text that is not empty.
Character first_character(std::string_view text);
bool is_utf8(std::string_view text);

/// From UTF-8, UTF-16 or Windows-1252, less a byte-order mark. WebAssembly takes only UTF-8, since the browser decodes.
/// Throws InputError for what is not text.
std::string to_utf8(std::string_view bytes);

}  // namespace pliant::core
