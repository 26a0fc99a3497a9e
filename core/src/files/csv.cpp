#include "files/csv.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "files/cursor.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// Moves what comes before any of the `stops` from the text to the cell.
void move_until(std::string_view stops, std::string_view& text, std::string& cell) {
  const std::size_t length = std::min(text.find_first_of(stops), text.size());
  cell += text.substr(0, length);
  text.remove_prefix(length);
}

/// From just after an opening quote to just after its closing one. False if there is none.
bool move_quoted(std::string_view& text, std::string& cell) {
  while (true) {
    move_until("\"", text, cell);
    if (text.empty()) return false;
    text.remove_prefix(1);
    if (!text.starts_with('"')) return true;
    cell += '"';
    text.remove_prefix(1);
  }
}

bool is_all_digits(std::string_view text) { return !text.empty() && text.find_first_not_of("0123456789") == text.npos; }

bool is_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == text.npos) return false;
  if (text[0] == '\t' || text[0] == '\r') return true;
  double number = 0;
  const char* end = text.data() + text.size();
  if (fast_float::from_chars(text.data(), end, number).ptr == end && std::isfinite(number)) return false;
  return std::string_view("=+-@").find(text[first]) != text.npos;
}

/// A spreadsheet drops leading zeros, keeps 15 digits, and takes an e for an exponent.
bool is_code(std::string_view text) {
  if (is_all_digits(text)) return text.size() > 15 || (text.size() > 1 && text[0] == '0');
  const std::size_t e = text.find_first_of("eE");
  return e != text.npos && text.size() - e <= 4 && is_all_digits(text.substr(0, e)) &&
         is_all_digits(text.substr(e + 1));
}

}  // namespace

Record take_record(std::string_view& text, char separator) {
  const std::string stops = {separator, separator == ' ' ? '\t' : separator, '\r', '\n'};
  Record record;
  while (true) {
    std::string& cell = record.cells.emplace_back();
    const std::size_t first = separator == ' ' ? text.npos : text.find_first_not_of(' ');
    if (first != text.npos && text[first] == '"') {
      text.remove_prefix(first + 1);
      const bool closed = move_quoted(text, cell);
      std::string after;
      move_until(stops, text, after);
      const bool sound = closed && after.find_first_not_of(' ') == after.npos;
      if (!sound && record.misquoted < 0) record.misquoted = static_cast<int>(record.cells.size()) - 1;
    } else {
      move_until(stops, text, cell);
    }
    record.ended = text.starts_with('\r') || text.starts_with('\n');
    const bool is_last = record.ended || text.empty();
    if (separator == ' ' && cell.empty() && (!is_last || record.cells.size() > 1)) record.cells.pop_back();
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    if (is_last) return record;
  }
}

std::string join_record(const Cells& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    if (cell.find_first_of(",;\t\"\r\n") == cell.npos) {
      line += cell;
      continue;
    }
    line += '"';
    for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
    line += '"';
  }
  return line;
}

std::string text_cell(std::string_view text) {
  return (is_formula(text) || is_code(text) ? "'" : "") + std::string(text);
}

std::string number_cell(double value) {
  if (!std::isfinite(value)) return "";
#ifdef __EMSCRIPTEN__  // whose to_chars takes no double
  std::string text;
  for (int digits = 15; parse_number(text) != value; ++digits)
    text = number_text(std::abs(value), digits).insert(0, std::signbit(value), '-');
  const std::size_t zeros = text.find("0.000");  // as to_chars does, writes 0.0002 as the shorter 2e-04
  return std::abs(value) < 1 && zeros != text.npos && zeros + 6 == text.size() ? text.erase(zeros, 5) + "e-04" : text;
#else
  std::array<char, 32> digits{};
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e15;  // 1000000 rather than 1e+06
  const auto written = is_whole ? std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed)
                                : std::to_chars(digits.begin(), digits.end(), value);
  return {digits.data(), written.ptr};
#endif
}

std::string column_letters(std::size_t index) {
  return (index < 26 ? "" : column_letters(index / 26 - 1)) + static_cast<char>('A' + index % 26);
}

}  // namespace pliant::core
