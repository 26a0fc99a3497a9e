#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pliant::core {

/// A finite number in C's or Fortran's notation, whatever the locale, and correctly rounded.
std::optional<double> parse_number(std::string_view word);

/// Without the blanks around it.
std::string_view trimmed(std::string_view text);

/// Reads through a file's words, lines or binary values. Its errors give the line, or the offset in binary data.
/// `what` always says what is wanted, such as "a node's x".
class Cursor {
 public:
  /// `comment` is the character that starts a line comment.
  explicit Cursor(std::string_view bytes, char comment = '\0') : bytes_(bytes), comment_(comment) {}

  [[noreturn]] void fail(const std::string& message) const;

  // Text

  /// Each skips blanks and comments. A line may be continued with a backslash.
  bool at_end();
  bool at_line_end();
  /// These read the next token, on this line or a later one.
  std::string_view word(std::string_view what);
  double number(std::string_view what);
  std::int64_t integer(std::string_view what);
  /// Parses `text`, a part of the last word.
  [[nodiscard]] std::int64_t integer_in(std::string_view text, std::string_view what) const;
  /// Fails if the line has no more words.
  Cursor& on_line(std::string_view what);
  /// Consumes the line break too.
  std::string_view rest_of_line();
  void skip_past(std::string_view text);

  // Binary data

  void begin_binary(bool big_endian);
  std::uint64_t read_uint(int size, std::string_view what);
  std::int64_t read_int(int size, std::string_view what);
  /// IEEE 754 in 2, 4 or 8 bytes.
  double read_float(int size, std::string_view what);
  std::string_view take(std::size_t size, std::string_view what);

  [[nodiscard]] std::size_t remaining() const { return bytes_.size() - at_; }

 private:
  [[noreturn]] void fail_at_end(std::string_view what);
  [[noreturn]] void fail_expected(std::string_view text, std::string_view what) const;

  std::string_view bytes_;
  char comment_;
  std::size_t at_ = 0;
  std::size_t last_ = 0;  ///< where what was read last starts
  bool binary_ = false;
  bool big_endian_ = false;
};

}  // namespace pliant::core
