#include "output/text.hpp"

#include <array>
#include <charconv>

#include "scene/encoding.hpp"

namespace pliant::output {

std::string plain_text(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const core::Character next = core::first_character(text);
    const bool is_control = next.code < 0x20 || (next.code >= 0x7f && next.code < 0xa0);
    const bool is_reserved = (next.code & 0xfffe) == 0xfffe || (next.code >= 0xfdd0 && next.code <= 0xfdef);
    plain += !next.valid || is_reserved ? "\ufffd" : is_control ? " " : text.substr(0, next.bytes);
    text.remove_prefix(next.bytes);
  }
  return plain;
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : plain_text(text)) {
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : std::string(1, c);
  }
  return escaped;
}

std::string decimal(double value, int places) {
  std::array<char, 400> digits;  // enough for any double
  std::string text(digits.data(),
                   std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, places).ptr);
  if (places > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace pliant::output
