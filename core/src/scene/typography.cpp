#include "scene/typography.hpp"

#include <algorithm>
#include <optional>

#include "scene/encoding.hpp"

namespace pliant::core {
namespace {

/// Characters that stand, in order, for those of ASCII from `ascii` on.
struct Alphabet {
  std::uint32_t first;
  std::uint32_t last;
  char ascii;
};

/// Full-width forms, and the digits of Arabic, Persian, Devanagari, Bengali and Thai.
constexpr Alphabet alphabets[] = {{0xff01, 0xff5e, '!'}, {0x0660, 0x0669, '0'}, {0x06f0, 0x06f9, '0'},
                                  {0x0966, 0x096f, '0'}, {0x09e6, 0x09ef, '0'}, {0x0e50, 0x0e59, '0'}};

constexpr std::pair<std::u32string_view, std::string_view> plain_spellings[] = {
    {U"\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "},
    {U"\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", ""},
    {U"\u2010\u2011\u2212", "-"},
    {U"\u066b", "."},
    {U"…", "..."},
    {U"【〔", "["},
    {U"】〕", "]"},
    {U"㎛", "um"},
    {U"㎜", "mm"},
    {U"㎝", "cm"},
    {U"㎳", "ms"},
    {U"㎩", "Pa"},
    {U"㎪", "kPa"},
    {U"㎫", "MPa"},
    {U"㎬", "GPa"}};

std::optional<std::string> plain_spelling(std::uint32_t code) {
  for (const auto& [first, last, ascii] : alphabets) {
    if (code >= first && code <= last) return std::string(1, static_cast<char>(ascii + code - first));
  }
  for (const auto& [typed, ascii] : plain_spellings) {
    if (typed.find(code) != typed.npos) return std::string(ascii);
  }
  return std::nullopt;
}

}  // namespace

std::string normalise_typography(std::string text) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; })) return text;
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const Character next = first_character(rest);
    const std::optional<std::string> ascii = next.bytes > 1 ? plain_spelling(next.code) : std::nullopt;
    result += ascii ? *ascii : rest.substr(0, next.bytes);
    rest.remove_prefix(next.bytes);
  }
  return result;
}

}  // namespace pliant::core
