#include "study/sheet.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "pliant/error.hpp"
#include "scene/encoding.hpp"
#include "scene/wording.hpp"
#include "study/heading.hpp"
#include "study/numeral.hpp"
#include "study/plan.hpp"

namespace pliant::study {
namespace {

using Rows = std::vector<Sheet::Row>;

/// How many rows are searched for the header.
constexpr std::size_t opening_rows = 100;

std::string decode(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError("this is a workbook. Save its sheet as CSV.");
  }
  try {
    std::string text = core::to_utf8(bytes);
    if (text.find('\0') == text.npos) return text;
  } catch (const InputError&) {  // its advice is for scenes
  }
  throw InputError("this is not text, or it is cut short. Save the table as CSV in UTF-8.");
}

/// Removes rows from the text up to the next that is not blank, and counts them. It has no cells if there is none.
Sheet::Row take_row(std::string_view& text, char separator, std::size_t& number) {
  Sheet::Row row;
  while (row.cells.empty() && !text.empty()) {
    row = {take_record(text, separator), ++number};
    while (!row.cells.empty() && trim(row.cells.back()).empty()) row.cells.pop_back();
  }
  return row;
}

/// Markdown's fence round a table, or its rule under the header.
bool is_markup(const Sheet::Row& row) {
  const auto is_rule = [](const std::string& cell) { return cell.find_first_not_of("-: ") == cell.npos; };
  return row.cells[0].starts_with("```") || (row.cells.back().find("---") != std::string::npos &&
                                             std::all_of(row.cells.begin(), row.cells.end(), is_rule));
}

Rows split_rows(std::string_view text, char separator, std::size_t most) {
  Rows rows;
  for (std::size_t number = 0; !text.empty() && rows.size() < most;) {
    if (Sheet::Row row = take_row(text, separator, number); !row.cells.empty() && !is_markup(row))
      rows.push_back(std::move(row));
  }
  return rows;
}

/// Keeps no row, since one takes many times the memory of its text.
void check_row_count(std::string_view text, char separator, const Cells& header, std::size_t titles) {
  if (text.size() <= Plan::max_designs) return;
  std::size_t count = 0;
  for (std::size_t number = 0; !text.empty();) {
    const Cells cells = take_row(text, separator, number).cells;
    if (cells.empty() || cells == header || ++count <= titles + Plan::max_designs) continue;
    throw InputError("it has more than the limit of " + core::count_text(Plan::max_designs) +
                     " rows. Split the table.");
  }
}

/// How much a row looks like the header; the first member counts most.
struct HeaderScore {
  bool has_numbers_below = false;
  int parameters = 0;
  bool spans_next_row = false;

  [[nodiscard]] auto rank() const { return std::tuple(has_numbers_below, parameters, spans_next_row); }
};

HeaderScore header_score(const Rows& rows, std::size_t index, const std::vector<Parameter>& parameters) {
  const Cells& cells = rows[index].cells;
  const Cells below = index + 1 < rows.size() ? rows[index + 1].cells : Cells();
  HeaderScore score;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (read_heading(cells[column], parameters).matches.empty()) continue;
    ++score.parameters;
    if (column < below.size() && split_numeral(below[column])) score.has_numbers_below = true;
  }
  score.spans_next_row = score.parameters > 0 && cells.size() >= below.size();
  return score;
}

[[noreturn]] void fail_without_header(std::string_view text, const std::vector<Parameter>& parameters) {
  if (split_rows(text, ',', 1).empty()) throw InputError("the table is empty.");
  if (parameters.empty()) throw InputError("there is no parameter to set. Give the scene some, under \"parameters\".");
  core::Words names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  const std::string message =
      "no column is headed by a parameter. The table needs a header row with " + core::list_text(names) + ".";
  for (const char separator : {'\t', ';', ','}) {
    for (const Sheet::Row& row : split_rows(text, separator, 5)) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& cell = row.cells[column];
        const std::string hint = suggest_parameter(cell, parameters);
        if (hint.empty() || cell.find_first_of("\t;,") != cell.npos) continue;
        throw InputError(message + " Row " + std::to_string(row.number) + ", column " + column_letters(column) +
                         " has " + core::in_quotes(cell) + "." + hint);
      }
    }
  }
  throw InputError(message);
}

}  // namespace

Sheet read_sheet(std::string_view bytes, const std::vector<Parameter>& parameters) {
  const std::string text = decode(bytes);
  Sheet sheet;
  HeaderScore best;
  std::size_t header = 0;
  // A single column fits every separator. The comma comes last, so that it can then be a decimal mark.
  for (const char separator : {'\t', ';', '|', ','}) {
    const Rows rows = split_rows(text, separator, opening_rows);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const HeaderScore score = header_score(rows, index, parameters);
      if (score.rank() <= best.rank()) continue;
      best = score;
      header = index;
      sheet.header = rows[index];
      sheet.separator = separator;
    }
  }
  if (best.parameters == 0) fail_without_header(text, parameters);

  check_row_count(text, sheet.separator, sheet.header.cells, header);
  sheet.rows = split_rows(text, sheet.separator, std::numeric_limits<std::size_t>::max());
  const auto header_row = sheet.rows.begin() + static_cast<std::ptrdiff_t>(header);
  sheet.titles.assign(sheet.rows.begin(), header_row);
  sheet.rows.erase(sheet.rows.begin(), header_row + 1);
  // Sheets that were joined repeat their header.
  std::erase_if(sheet.rows, [&](const Sheet::Row& row) { return row.cells == sheet.header.cells; });
  return sheet;
}

}  // namespace pliant::study
