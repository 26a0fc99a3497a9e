#include "files/symbols.hpp"

#include <algorithm>

#include "scene/wording.hpp"

namespace pliant::core {
namespace {

// No character of UTF-8 is a part of another, so these can be searched as bytes.
constexpr std::string_view signs_of_nothing = ".-_ –—―ー·∙・。○◯〇◦⚪□▢☐▫◻◽⬜░∅";
constexpr std::string_view signs_of_material = "#█▉▓▒■◼◾▪⬛●⬤⚫◆✓✔☑✅";

/// Pairs of letters that may say yes and no, rather than name two paints.
constexpr std::string_view answers[] = {"NY", "ny", "FT", "ft", "OX", "ox", "JN", "jn"};

bool is_doubtful_symbol(const std::string& symbol, const Symbols& all) {
  if (signs_of_material.find(symbol) != std::string::npos) return false;
  const auto code = static_cast<unsigned char>(symbol[0]);
  if (code < ' ' || code > '~' || code == '?') return true;  // "?" is what a spreadsheet saves for a character it lacks
  if (all.has_zero && (code == 'O' || code == 'o')) return all.first_lines.size() == 1;
  if (all.has_zero) return (code < 'A' || code > 'Z') && (code < 'a' || code > 'z');
  if (all.has_empty || all.first_lines.size() != 2) return false;
  const std::string pair = all.first_lines.begin()->first + all.first_lines.rbegin()->first;
  return std::find(std::begin(answers), std::end(answers), pair) != std::end(answers);
}

}  // namespace

bool means_empty(std::string_view symbol) { return signs_of_nothing.find(symbol) != symbol.npos; }

void doubt_symbols(const Symbols& symbols, Notes& notes) {
  Words doubtful;
  int line = 0;
  for (const auto& [symbol, first_line] : symbols.first_lines) {
    if (!is_doubtful_symbol(symbol, symbols)) continue;
    line = doubtful.empty() ? first_line : std::min(line, first_line);
    doubtful.push_back(symbol);
  }
  if (doubtful.empty()) return;
  notes.push_back("took " + list_text(doubtful, "and") + " as material, first on line " + std::to_string(line) +
                  R"(. Write 0 or "." for empty, and 1 or "#" for material.)");
}

}  // namespace pliant::core
