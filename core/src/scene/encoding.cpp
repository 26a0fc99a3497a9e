#include "scene/encoding.hpp"

#include "pliant/error.hpp"

namespace pliant::core {
namespace {

constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

std::uint32_t byte_at(std::string_view bytes, std::size_t i) { return static_cast<unsigned char>(bytes[i]); }
bool is_surrogate(std::uint32_t code) { return code >= 0xd800 && code < 0xe000; }

void append(std::string& text, std::uint32_t code) {
  constexpr std::uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(lead[trailing] | code >> 6 * trailing);
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t i) {
    if (i + 1 >= bytes.size()) throw InputError("this UTF-16 text ends in the middle of a character. Is it cut short?");
    return byte_at(bytes, big_endian ? i : i + 1) << 8 | byte_at(bytes, big_endian ? i + 1 : i);
  };
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    std::uint32_t code = unit(i);
    if (code >> 10 == 0x36 && unit(i + 2) >> 10 == 0x37) {
      i += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(i) & 0x3ff));
    }
    if (is_surrogate(code) || code == 0) throw InputError("this is not UTF-8 or UTF-16 text. Save the scene as UTF-8.");
    append(text, code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // It differs from Latin-1 only in the bytes 0x80 to 0x9f.
  constexpr std::u16string_view differences = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  static_assert(differences.size() == 32);
  std::string text;
  for (const unsigned char byte : bytes) append(text, byte >= 0x80 && byte < 0xa0 ? differences[byte - 0x80] : byte);
  return text;
}

}  // namespace

Character first_character(std::string_view text) {
  const std::uint32_t lead = byte_at(text, 0);
  if (lead < 0x80) return {lead};
  const Character invalid{lead, 1, false};
  const std::size_t bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc0 || lead > 0xf4 || text.size() < bytes) return invalid;
  std::uint32_t code = lead & 0x7f >> bytes;
  for (std::size_t i = 1; i < bytes; ++i) {
    if (byte_at(text, i) >> 6 != 2) return invalid;
    code = code << 6 | (byte_at(text, i) & 0x3f);
  }
  constexpr std::uint32_t least[] = {0x80, 0x800, 0x10000};
  return code < least[bytes - 2] || code > 0x10ffff || is_surrogate(code) ? invalid : Character{code, bytes};
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character next = byte_at(text, 0) < 0x80 ? Character{} : first_character(text);
    if (!next.valid) return false;
    text.remove_prefix(next.bytes);
  }
  return true;
}

std::string to_utf8(std::string_view bytes) {
  std::string text;
  // Without a BOM, UTF-16 shows in the zero byte of JSON's first character, which is always ASCII.
  if (bytes.size() >= 2 && (bytes.starts_with("\xfe\xff") || bytes[0] == 0)) {
    text = from_utf16(bytes, true);
  } else if (bytes.size() >= 2 && (bytes.starts_with("\xff\xfe") || bytes[1] == 0)) {
    text = from_utf16(bytes, false);
  } else {
    if (bytes.starts_with(utf8_bom)) bytes.remove_prefix(utf8_bom.size());
    text = is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
  }
  if (text.starts_with(utf8_bom)) text.erase(0, utf8_bom.size());
  return text;
}

}  // namespace pliant::core
