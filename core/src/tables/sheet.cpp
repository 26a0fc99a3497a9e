#include "tables/sheet.hpp"

#include <algorithm>

#include "pliant/error.hpp"
#include "scene/wording.hpp"
#include "tables/heading.hpp"
#include "tables/numeral.hpp"
#include "tables/table.hpp"

namespace pliant::tables {
namespace {

using Rows = std::vector<Sheet::Row>;

/// The next row that is not blank, less the blank cells at its end.
std::optional<Sheet::Row> next_filled(core::Sheet& sheet) {
  while (auto row = sheet.next()) {
    while (!row->cells.empty() && trim(row->cells.back()).empty()) row->cells.pop_back();
    if (!row->cells.empty()) return row;
  }
  return {};
}

Rows first_rows(core::Sheet sheet, std::size_t most) {
  Rows rows;
  for (auto row = next_filled(sheet); row && rows.size() < most; row = next_filled(sheet)) rows.push_back(*row);
  return rows;
}

/// How much each opening row looks like the header. Numbers under a parameter count most, then the number of
/// parameters, and last whether it spans the next row.
std::vector<int> header_scores(const core::Sheet& sheet, const std::vector<Parameter>& parameters) {
  const Rows rows = first_rows(sheet, core::Sheet::opening_rows);
  std::vector<int> scores(rows.size() + 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const core::Cells& cells = rows[i].cells;
    const core::Cells below = i + 1 < rows.size() ? rows[i + 1].cells : core::Cells();
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (read_heading(cells[column], parameters).matches.empty()) continue;
      const bool has_number = column < below.size() && split_numeral(below[column]);
      scores[i] = (scores[i] + 2) | (has_number ? 1 << 30 : 0) | (cells.size() >= below.size() ? 1 : 0);
    }
  }
  return scores;
}

[[noreturn]] void fail_without_header(std::string_view text, const std::vector<Parameter>& parameters,
                                      const std::string& if_none) {
  if (first_rows({text, ','}, 1).empty()) throw InputError("the table is empty.");
  if (parameters.empty()) throw InputError("there is no parameter to set. Give the scene some, under \"parameters\".");
  core::Words names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  const std::string message = if_none + " The table needs a header row with " + core::list_text(names) + ".";
  for (const char separator : {'\t', ';', ','}) {
    for (const Sheet::Row& row : first_rows({text, separator}, 5)) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& cell = row.cells[column];
        const std::string hint = suggest_parameter(cell, parameters);
        if (hint.empty() || cell.find_first_of("\t;,") != cell.npos) continue;
        throw InputError(message + " Row " + std::to_string(row.number) + ", column " + core::column_letters(column) +
                         " has " + core::in_quotes(cell) + "." + hint);
      }
    }
  }
  throw InputError(message);
}

}  // namespace

Sheet read_sheet(std::string_view text, const std::vector<Parameter>& parameters, const std::string& if_none) {
  core::Sheet rest = core::open_sheet(text, [&](const core::Sheet& sheet) {
    const std::vector<int> own = header_scores(sheet, parameters);
    return *std::max_element(own.begin(), own.end());
  });
  if (rest.separator == ' ') fail_without_header(text, parameters, if_none);
  const std::vector<int> scores = header_scores(rest, parameters);
  Sheet sheet{rest.separator};
  for (auto title = scores.begin(); title != std::max_element(scores.begin(), scores.end()); ++title)
    sheet.titles.push_back(*next_filled(rest));
  sheet.header = *next_filled(rest);

  const auto for_each_row = [&](const auto& take) {
    for (core::Sheet rows = rest; auto row = next_filled(rows);) {
      if (row->cells != sheet.header.cells) take(*row);  // Sheets that were joined repeat their header.
    }
  };
  int count = 0;
  for_each_row([&](const Sheet::Row&) {
    if (++count <= Table::max_rows) return;
    throw InputError("it has more than the limit of " + core::count_text(Table::max_rows) + " rows. Split the table.");
  });
  sheet.rows.reserve(count);
  for_each_row([&](Sheet::Row& row) { sheet.rows.push_back(std::move(row)); });
  return sheet;
}

}  // namespace pliant::tables
