#include "files/symbols.hpp"

#include <algorithm>

#include "scene/wording.hpp"

namespace pliant::core {
namespace {

// UTF-8 is self-synchronising, so these can be searched as bytes.
constexpr std::string_view empty_symbols = ".-_ –—―ー·∙・。○◯〇◦⚪□▢☐▫◻◽⬜░∅";
constexpr std::string_view solid_symbols = "#█▉▓▒■◼◾▪⬛●⬤⚫◆✓✔☑✅";

/// Pairs of letters that may say yes and no, rather than name two paints.
constexpr std::string_view yes_no_pairs[] = {"NY", "ny", "FT", "ft", "OX", "ox", "JN", "jn"};

bool is_ambiguous_symbol(const std::string& symbol, const Symbols& all) {
  if (solid_symbols.find(symbol) != std::string::npos) return false;
  const auto code = static_cast<unsigned char>(symbol[0]);
  if (code < ' ' || code > '~' || code == '?') return true;  // "?" is what a spreadsheet saves for a character it lacks
  if (all.has_zero && (code == 'O' || code == 'o')) return all.first_lines.size() == 1;
  if (all.has_zero) return (code < 'A' || code > 'Z') && (code < 'a' || code > 'z');
  if (all.has_empty || all.first_lines.size() != 2) return false;
  const std::string pair = all.first_lines.begin()->first + all.first_lines.rbegin()->first;
  return std::find(std::begin(yes_no_pairs), std::end(yes_no_pairs), pair) != std::end(yes_no_pairs);
}

}  // namespace

bool means_empty(std::string_view symbol) { return empty_symbols.find(symbol) != symbol.npos; }

void warn_of_symbols(const Symbols& symbols, Notes& notes) {
  Words ambiguous;
  int line = 0;
  for (const auto& [symbol, first_line] : symbols.first_lines) {
    if (!is_ambiguous_symbol(symbol, symbols)) continue;
    line = ambiguous.empty() ? first_line : std::min(line, first_line);
    ambiguous.push_back(symbol);
  }
  if (ambiguous.empty()) return;
  notes.push_back("took " + list_text(ambiguous, "and") + " as material, first on line " + std::to_string(line) +
                  R"(. Write 0 or "." for empty, and 1 or "#" for material.)");
}

}  // namespace pliant::core
