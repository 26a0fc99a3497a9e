// Grids of cells, as spreadsheets, pandas, MATLAB and people write them.

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "files/cursor.hpp"
#include "files/raster.hpp"
#include "files/sheet.hpp"
#include "scene/encoding.hpp"
#include "scene/typography.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// A text with more kinds of character is prose, not a drawing.
constexpr std::size_t max_symbols = 16;

// Any character that is not empty is material, and the solid ones are so beyond doubt. UTF-8 is self-synchronising, so
// these can be searched as bytes.
constexpr std::string_view empty_symbols = ".-_ –—―ー·∙・。○◯〇◦⚪□▢☐▫◻◽⬜░∅";
constexpr std::string_view solid_symbols = "#█▉▓▒■◼◾▪⬛●⬤⚫◆✓✔☑✅";
/// Pairs of letters that may say yes and no, rather than name two paints.
constexpr std::string_view yes_no_pairs = "NY ny FT ft OX ox JN jn";

struct Line {
  int number = 0;
  std::string_view text;
};

struct GridCell {
  enum Kind : char { blank, number, letter, word } kind = blank;
  std::array<char, 5> symbol{};  ///< if it is one character but no digit; it ends in a zero
  double value = 0;

  [[nodiscard]] char paint() const {
    return kind != letter ? '\0' : symbol[0] > ' ' && symbol[0] <= '~' ? symbol[0] : '#';
  }
};

struct Row : Line {
  std::vector<GridCell> cells;

  [[nodiscard]] bool is_blank() const {
    return std::all_of(cells.begin(), cells.end(), [](const GridCell& cell) { return cell.kind == GridCell::blank; });
  }
  [[nodiscard]] GridCell at(std::size_t column) const { return column < cells.size() ? cells[column] : GridCell{}; }
};

bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

bool is_prose(std::string_view text) {
  const auto spell = [](char a, char b) { return is_letter(a) && b >= 'a' && b <= 'z' && a != b; };
  return std::adjacent_find(text.begin(), text.end(), spell) != text.end();
}

/// "# 40 by 8" is one, and "# # . #" is a row.
bool is_comment(std::string_view text) {
  return (text.starts_with("# ") || text.starts_with("% ") || text.starts_with("//")) && is_prose(text);
}

/// Whether at least half of the rows have the separator.
bool is_parted(Sheet sheet) {
  int rows = 0;
  int parted = 0;
  for (auto row = sheet.next(); row && rows < Sheet::opening_rows; row = sheet.next()) {
    if (is_comment(row->text)) continue;
    ++rows;
    parted += row->text.starts_with(sheet.separator) || trimmed(row->text).find(sheet.separator) != row->text.npos;
  }
  return parted > 0 && 2 * parted >= rows;
}

std::vector<Line> lines_of(Sheet sheet) {
  std::vector<Line> lines;
  while (const auto row = sheet.next()) {
    if (row->misquoted >= 0 && row->text.find_first_of("\r\n") != row->text.npos) {
      throw InputError("a quote opens here that does not close at the end of its cell.", "", row->number);
    }
    if (!is_comment(row->text)) lines.push_back({row->number, row->text});
  }
  return lines;
}

Cells split(std::string_view text, char separator) { return take_record(text, separator).cells; }

GridCell read_cell(std::string_view written) {
  if (written.size() == 1 && written[0] >= '0' && written[0] <= '9') return {GridCell::number, {}, written[0] - 48.0};
  std::string text(written);
  for (const auto& [typed, plain] : {std::pair("=\"", ""), {"\"", ""}, {",", "."}}) {
    for (std::size_t at = 0; text.size() < 64 && (at = text.find(typed, at)) != text.npos;) {
      text.replace(at, std::string_view(typed).size(), plain);
    }
  }
  std::string_view cell = trimmed(text);
  if (cell.size() > 1 && cell[0] == '\'') cell.remove_prefix(1);  // A spreadsheet's mark of text.
  if (cell.empty()) return {};
  const bool is_percentage = cell.ends_with('%');
  if (const auto value = parse_number(trimmed(cell.substr(0, cell.size() - is_percentage)))) {
    return {GridCell::number, {}, is_percentage ? *value / 100 : *value};
  }
  if (cell == "TRUE" || cell == "True" || cell == "true") return {GridCell::number, {}, 1};
  if (cell == "FALSE" || cell == "False" || cell == "false") return {GridCell::number, {}, 0};
  if (first_character(cell).bytes != cell.size()) return {GridCell::word};
  GridCell sign =
      empty_symbols.find(cell) != cell.npos ? GridCell{GridCell::number} : GridCell{GridCell::letter, {}, 1};
  cell.copy(sign.symbol.data(), cell.size());
  return sign;
}

/// Whether the text has one character for each cell, rather than cells separated by spaces.
bool is_ascii_art(const std::vector<Line>& lines) {
  std::size_t numeric = 0;  // lines of several numbers
  std::size_t prose = 0;
  bool has_run = false;
  for (const Line& line : lines) {
    const Cells parts = split(line.text, ' ');
    const auto is_word = [](std::string_view part) { return read_cell(part).kind == GridCell::word; };
    const bool is_digits = line.text.size() > 1 && line.text.find_first_not_of("0123456789") == line.text.npos;
    numeric += parts.size() > 1 &&
               std::all_of(parts.begin(), parts.end(), [](auto& part) { return parse_number(part).has_value(); });
    prose += is_prose(line.text);
    has_run |= is_digits || (!is_prose(line.text) && std::any_of(parts.begin(), parts.end(), is_word));
  }
  return 2 * numeric < lines.size() && (has_run || 2 * prose > lines.size());
}

std::vector<Row> read_rows(const std::vector<Line>& lines, char separator, bool drawn) {
  std::vector<Row> rows;
  std::set<std::string_view> symbols;
  for (const Line& line : lines) {
    Row& row = rows.emplace_back(Row{line});
    if (!drawn) {
      for (const std::string& part : split(line.text, separator)) row.cells.push_back(read_cell(part));
    }
    for (std::string_view rest = drawn ? line.text : ""; !rest.empty();) {
      const std::string_view symbol = rest.substr(0, first_character(rest).bytes);
      rest.remove_prefix(symbol.size());
      row.cells.push_back(read_cell(symbol));
      if (symbols.insert(symbol); symbols.size() > max_symbols) {
        throw InputError("this is not a grid of numbers, nor a drawing in a few characters.", "", line.number);
      }
    }
    check_pixel_count(static_cast<double>(row.cells.size()), static_cast<double>(lines.size()));
  }
  return rows;
}

/// Whether cells count up, as 0, 1, 2, … or A, B, C, … do. Fewer than four could be paints.
bool counts_up(std::vector<GridCell> cells, bool has_corner) {
  std::erase_if(cells, [](const GridCell& cell) { return cell.kind == GridCell::blank; });
  if (cells.size() < (has_corner ? 2U : 4U)) return false;
  const auto ordinal = [](const GridCell& cell) {
    return cell.kind == GridCell::letter ? cell.paint() - 'A' : cell.value;
  };
  const double first = ordinal(cells[0]);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].kind != cells[0].kind || ordinal(cells[i]) != first + static_cast<double>(i)) return false;
  }
  return first == 0 || first == 1;
}

/// Titles and headings stand above the grid, and an index to its left. Remarks stand below it, after a gap.
void drop_labels(std::vector<Row>& rows, Notes& notes) {
  const auto is_label = [](const Row& row) {
    const auto count = [&](GridCell::Kind kind) {
      return std::count_if(row.cells.begin(), row.cells.end(), [&](const GridCell& cell) { return cell.kind == kind; });
    };
    // One word among many cells is a typo, not a heading.
    return row.is_blank() || count(GridCell::word) >= count(GridCell::number) + count(GridCell::letter);
  };
  auto first = std::find_if_not(rows.begin(), rows.end(), is_label);
  if (first == rows.end()) return;
  std::vector<GridCell> leftmost;
  for (auto row = first + 1; row != rows.end(); ++row) leftmost.push_back(row->at(0));
  if (counts_up(first->cells, first->at(0).kind == GridCell::blank && counts_up(leftmost, true))) ++first;
  if (first == rows.end()) return;
  const bool has_heading = std::any_of(rows.begin(), first, [](const Row& row) { return !row.is_blank(); });
  if (has_heading) notes.push_back("took all above line " + std::to_string(first->number) + " as a heading.");
  rows.erase(rows.begin(), first);

  const auto last = std::find_if_not(rows.rbegin(), rows.rend(), is_label).base();
  if (last != rows.begin() && last != rows.end() && (last->is_blank() || last->number > (last - 1)->number + 1)) {
    if (!std::all_of(last, rows.end(), [](const Row& row) { return row.is_blank(); })) {
      notes.push_back("took all below line " + std::to_string((last - 1)->number) + " as a remark.");
    }
    rows.erase(last, rows.end());
  }

  leftmost.clear();
  for (const Row& row : rows) leftmost.push_back(row.at(0));
  if (rows[0].cells.size() < 2 || !counts_up(leftmost, has_heading)) return;
  notes.emplace_back("took the first column as the numbers of the rows.");
  for (Row& row : rows) row.cells.erase(row.cells.begin());
}

[[noreturn]] void fail_at_cell(const Row& row, std::size_t column, char separator, const std::string& cure) {
  const Cells parts = split(row.text, separator);
  column += parts.size() - std::min(parts.size(), row.cells.size());  // an index may have been dropped
  throw InputError("cell " + std::to_string(column + 1) + " is " +
                       (column < parts.size() ? in_quotes(parts[column]) : "missing") + ". " + cure,
                   "", row.number);
}

/// Adds a note for the characters that may not have been meant as material.
void warn_of_symbols(const std::vector<Row>& rows, Notes& notes) {
  std::map<std::string, int> first_lines;
  bool has_empty = false;
  bool has_zero = false;           // as a number
  const GridCell* last = nullptr;  // Most letters repeat the one before.
  for (const Row& row : rows) {
    for (const GridCell& cell : row.cells) {
      has_empty |= cell.value == 0;
      has_zero |= cell.kind == GridCell::number && cell.value == 0 && cell.symbol[0] == 0;
      if (cell.kind != GridCell::letter || (last && last->symbol == cell.symbol)) continue;
      first_lines.try_emplace(cell.symbol.data(), row.number);
      last = &cell;
    }
  }
  const auto is_ambiguous = [&](const std::string& symbol) {
    if (solid_symbols.find(symbol) != symbol.npos) return false;
    const char c = symbol[0];
    if (c < ' ' || c > '~' || c == '?') return true;  // "?" is what a spreadsheet saves for a character it lacks
    if (has_zero) return c == 'O' || c == 'o' ? first_lines.size() == 1 : !is_letter(c);
    if (has_empty || first_lines.size() != 2) return false;
    return yes_no_pairs.find(first_lines.begin()->first + first_lines.rbegin()->first) != symbol.npos;
  };

  Words ambiguous;
  int line = 0;
  for (const auto& [symbol, first_line] : first_lines) {
    if (!is_ambiguous(symbol)) continue;
    line = ambiguous.empty() ? first_line : std::min(line, first_line);
    ambiguous.push_back(symbol);
  }
  if (ambiguous.empty()) return;
  notes.push_back("took " + list_text(ambiguous, "and") + " as material, first on line " + std::to_string(line) +
                  R"(. Write 0 or "." for empty, and 1 or "#" for material.)");
}

}  // namespace

Grid read_grid(const File& file, bool may_be_drawn, Notes& notes) {
  const std::string text = normalise_typography(text_of(file));
  const Sheet sheet = open_sheet(text, is_parted);
  const char separator = sheet.separator;
  const std::vector<Line> lines = lines_of(sheet);
  const bool drawn = may_be_drawn && separator == ' ' && is_ascii_art(lines);
  std::vector<Row> rows = read_rows(lines, separator, drawn);
  if (!drawn) drop_labels(rows, notes);

  // A sheet's blank margins are no part of the grid. Where nothing is written as 0, blank cells within it are empty.
  std::size_t left = text.size();
  std::size_t right = 0;
  bool writes_zero = !may_be_drawn;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const GridCell& cell = row.cells[column];
      if (cell.kind == GridCell::word || (cell.kind == GridCell::letter && !may_be_drawn)) {
        fail_at_cell(row, column, separator, may_be_drawn ? "A cell holds a number or one letter." : "Give a number.");
      }
      if (cell.kind == GridCell::blank) continue;
      left = std::min(left, column);
      right = std::max(right, column + 1);
      writes_zero |= cell.value == 0;
    }
  }
  while (!rows.empty() && rows.back().is_blank()) rows.pop_back();
  if (writes_zero) std::erase_if(rows, [](const Row& row) { return row.is_blank(); });
  check_pixel_count(static_cast<double>(right - std::min(left, right)), static_cast<double>(rows.size()));

  Grid grid{static_cast<int>(right - left), static_cast<int>(rows.size())};
  const auto has_gap = [&](const Row& row) {
    for (std::size_t column = left; column < right; ++column) {
      if (row.at(column).kind == GridCell::blank) return true;
    }
    return false;
  };
  if (const auto gap = std::find_if(rows.begin(), rows.end(), has_gap); gap != rows.end() && writes_zero) {
    notes.push_back("took blank cells as empty, the first on line " + std::to_string(gap->number) + ".");
  } else if (gap != rows.end() && (left > 0 || gap->cells.size() > right)) {
    notes.emplace_back("left out the blank columns at its sides. To keep them, write 0 for empty.");
  }
  for (const Row& row : rows) {
    if (writes_zero && row.cells.size() < right) {
      throw InputError("this row has " + std::to_string(row.cells.size()) + " cells, but others have " +
                           std::to_string(right) + (&row == &rows.back() ? ". Is the file cut short?" : "."),
                       "", row.number);
    }
    for (std::size_t column = left; column < right; ++column) {
      if (!may_be_drawn && row.at(column).kind == GridCell::blank)
        fail_at_cell(row, column, separator, "Give a number.");
      grid.values.push_back(row.at(column).value);
      grid.letters += row.at(column).paint();
    }
  }
  warn_of_symbols(rows, notes);
  return grid;
}

}  // namespace pliant::core
