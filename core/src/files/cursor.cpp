#include "files/cursor.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "math/elementary.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

bool is_line_break(char c) { return c == '\n' || c == '\r'; }
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\x1a'; }  // DOS ends a file with the last.

float single_precision(std::uint32_t bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

double half_precision(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double size =
      exponent == 31 ? HUGE_VAL : std::ldexp(fraction + (exponent ? 1024 : 0), std::max(exponent, 1) - 25);
  return bits >> 15 ? -size : size;
}

}  // namespace

std::optional<double> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  double value = 0;
  const std::size_t read = fast_float::from_chars(word.data(), word.data() + word.size(), value).ptr - word.data();
  if (read == 0 || !std::isfinite(value)) return {};
  if (read == word.size()) return value;
  if (word[read] != 'd' && word[read] != 'D') return {};
  return parse_number(std::string(word).replace(read, 1, "e"));  // Fortran's exponent
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

void Cursor::fail(const std::string& message) const {
  if (binary_) throw InputError("offset " + std::to_string(last_) + ": " + message);
  int line = 1;
  for (std::size_t i = 0; i < last_; ++i) line += is_line_break(bytes_[i]) && bytes_.substr(i, 2) != "\r\n";
  throw InputError(message, "", line);
}

void Cursor::fail_at_end(std::string_view what) {
  if (binary_) last_ = bytes_.size();
  fail("the file ends where " + std::string(what) + " should follow. It is cut short, or a count in it is too high.");
}

void Cursor::fail_expected(std::string_view text, std::string_view what) const {
  const bool has_comma = text.find(',') != text.npos;
  fail("expected " + std::string(what) + ", but found " + in_quotes(text.substr(0, 40)) + "." +
       (has_comma ? " Numbers have a decimal point here, and spaces between them." : "") +
       (remaining() == 0 ? " The file seems to be cut short." : ""));
}

bool Cursor::at_line_end() {
  for (; at_ < bytes_.size(); ++at_) {
    if (comment_ != '\0' && bytes_[at_] == comment_) at_ = std::min(bytes_.find_first_of("\r\n", at_), bytes_.size());
    if (at_ == bytes_.size() || is_line_break(bytes_[at_])) return true;
    if (bytes_[at_] == '\\' && remaining() > 1 && is_line_break(bytes_[at_ + 1])) {
      at_ += bytes_.substr(at_ + 1, 2) == "\r\n" ? 2 : 1;
    } else if (!is_blank(bytes_[at_])) {
      return false;
    }
  }
  return true;
}

bool Cursor::at_end() {
  while (at_line_end() && at_ < bytes_.size()) ++at_;
  return at_ == bytes_.size();
}

std::string_view Cursor::word(std::string_view what) {
  if (at_end()) fail_at_end(what);
  last_ = at_++;
  while (at_ < bytes_.size() && !is_blank(bytes_[at_]) && !is_line_break(bytes_[at_]) && bytes_[at_] != comment_) ++at_;
  return bytes_.substr(last_, at_ - last_);
}

double Cursor::number(std::string_view what) {
  const std::string_view text = word(what);
  const std::optional<double> value = parse_number(text);
  if (!value) fail_expected(text, what);
  return *value;
}

std::int64_t Cursor::integer(std::string_view what) { return integer_in(word(what), what); }

std::int64_t Cursor::integer_in(std::string_view text, std::string_view what) const {
  const char* last = text.data() + text.size();
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data() + text.starts_with('+'), last, value);
  if (error != std::errc() || end != last) fail_expected(text, what);
  return value;
}

Cursor& Cursor::on_line(std::string_view what) {
  if (!at_line_end()) return *this;
  if (remaining() == 0) fail_at_end(what);
  fail("the line ends where " + std::string(what) + " should follow.");
}

std::string_view Cursor::rest_of_line() {
  last_ = at_;
  while (at_ < bytes_.size() && !is_line_break(bytes_[at_])) ++at_;
  const std::string_view line = bytes_.substr(last_, at_ - last_);
  if (at_ < bytes_.size()) at_ += bytes_.substr(at_, 2) == "\r\n" ? 2 : 1;
  return line;
}

void Cursor::skip_past(std::string_view text) {
  const std::size_t found = bytes_.find(text, at_);
  if (found == text.npos) fail_at_end(printable(text));
  at_ = found + text.size();
}

void Cursor::begin_binary(bool big_endian) {
  binary_ = true;
  big_endian_ = big_endian;
}

std::string_view Cursor::take(std::size_t size, std::string_view what) {
  if (size > remaining()) fail_at_end(what);
  last_ = at_;
  at_ += size;
  return bytes_.substr(last_, size);
}

std::uint64_t Cursor::read_uint(int size, std::string_view what) {
  const std::string_view bytes = take(size, what);
  std::uint64_t value = 0;
  for (int i = 0; i < size; ++i) value = value << 8 | static_cast<unsigned char>(bytes[big_endian_ ? i : size - 1 - i]);
  return value;
}

std::int64_t Cursor::read_int(int size, std::string_view what) {
  const int spare = 64 - 8 * size;
  return static_cast<std::int64_t>(read_uint(size, what) << spare) >> spare;
}

double Cursor::read_float(int size, std::string_view what) {
  const std::uint64_t bits = read_uint(size, what);
  const double value = size == 8 ? from_bits(bits) : size == 4 ? single_precision(bits) : half_precision(bits);
  if (!std::isfinite(value)) fail(std::string(what) + " is not a finite number.");
  return value;
}

}  // namespace pliant::core
