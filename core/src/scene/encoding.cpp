#include "scene/encoding.hpp"

#include <utf8/core.h>
#include <utf8/unchecked.h>

#include <algorithm>

#include "pliant/error.hpp"

#ifndef __EMSCRIPTEN__
#include <iconv.h>
#endif

namespace pliant::core {
namespace {

[[noreturn]] void fail_to_decode(std::size_t offset) {
  throw InputError("offset " + std::to_string(offset) +
                   ": this is not a text file, or it is cut short in a character. Save it as UTF-8.");
}

#ifdef __EMSCRIPTEN__
std::string transcoded(std::string_view bytes) {
  fail_to_decode(
      std::min<std::size_t>(bytes.find('\0'), utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin()));
}
#else
/// The start of a file tells these apart, where detectors misread short ones: ICU's makes "5 ľm" of "5 µm".
std::string transcoded(std::string_view bytes) {
  const char* encoding = bytes.starts_with("\xfe\xff") || bytes.find('\0') == 0   ? "UTF-16BE"
                         : bytes.starts_with("\xff\xfe") || bytes.find('\0') == 1 ? "UTF-16LE"
                                                                                  : "WINDOWS-1252";
  const iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw Error(std::string("this system cannot read ") + encoding + ".");
  std::string text(3 * bytes.size(), '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) fail_to_decode(bytes.size() - unread);
  return text.substr(0, text.size() - room);
}
#endif

}  // namespace

Character first_character(std::string_view text) {
  const char* at = text.data();
  const auto lead = static_cast<unsigned char>(*at);
  if (lead >= 0x80 && utf8::find_invalid(at, at + text.substr(0, 4).size()) == at) return {lead, 1, false};
  const std::uint32_t code = utf8::unchecked::next(at);
  return {code, static_cast<std::size_t>(at - text.data())};
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string to_utf8(std::string_view bytes) {
  constexpr std::string_view mark = "\ufeff";
  if (bytes.starts_with(mark)) bytes.remove_prefix(mark.size());
  std::string text = bytes.find('\0') == bytes.npos && is_utf8(bytes) ? std::string(bytes) : transcoded(bytes);
  if (text.find('\0') != text.npos) fail_to_decode(bytes.find('\0'));
  if (text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

}  // namespace pliant::core
