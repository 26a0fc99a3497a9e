#include "terminal.hpp"

#include <algorithm>
#include <iostream>
#include <sstream>

#include "scene/encoding.hpp"

namespace pliant::cli {
namespace {

bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/// C0 and C1 codes, and the marks that break a line or reverse its direction.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::size_t width(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

}  // namespace

std::string printable(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const core::Character next = core::first_character(text);
    const std::size_t length = next.valid && !is_control(next.code) ? next.bytes : 0;
    if (length > 0) {
      result += text.substr(0, length);
    } else {
      result += {'\\', 'x', hex[(text[0] >> 4) & 0xF], hex[text[0] & 0xF]};
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

void log(std::string_view kind, std::string_view message) { std::cerr << kind << ": " << printable(message) << '\n'; }

void warn_of(const std::vector<std::string>& warnings, const std::string& place) {
  for (const std::string& warning : warnings) log("warning", place + warning);
}

void print_json(const Json& object) { std::cout << study::line_of(object) << '\n'; }

void print_title(const Layout& layout, const std::string& name) {
  std::cout << printable(layout.title.empty() ? name : layout.title) << '\n';
}

void print_paragraphs(const std::string& text) {
  constexpr std::size_t columns = 80;
  std::istringstream paragraphs(text);
  for (std::string paragraph; std::getline(paragraphs, paragraph);) {
    std::istringstream words(paragraph);
    std::size_t column = 0;
    for (std::string word; words >> word;) {
      word = printable(word);
      const bool fits = column > 0 && column + 1 + width(word) <= columns;
      std::cout << (fits ? ' ' : '\n') << word;
      column = (fits ? column + 1 : 0) + width(word);
    }
    if (column > 0) std::cout << '\n';
  }
}

void print(const Table& rows) {
  if (rows.empty()) return;
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width(printable(row[i])));
  }
  std::cout << '\n';
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += "  " + cell + std::string(widths[i] - width(cell), ' ');
    }
    std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

}  // namespace pliant::cli
