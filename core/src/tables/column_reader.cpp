#include "tables/column_reader.hpp"

#include <algorithm>
#include <cmath>

#include "pliant/error.hpp"
#include "scene/encoding.hpp"
#include "scene/wording.hpp"
#include "tables/heading.hpp"

namespace pliant::tables {
namespace {

using core::column_letters;
using core::in_quotes;

std::string text_of_sheet(std::string_view bytes) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError("this is a workbook. Save its sheet as CSV.");
  }
  return core::to_utf8(bytes);
}

/// "2*pi" is an expression, but "1/2", "3-4" and "(5)" may well be two dates and a negative number.
bool is_expression(std::string_view cell) {
  return cell.find(',') == cell.npos && (cell.find_first_of("*^") != cell.npos || cell.find("pi") != cell.npos);
}

/// What loggers, scripts and people write for a missing reading. Hyphens fold to nothing.
bool is_gap(std::string_view cell) {
  const core::Words marks = {"", "\u2013", "\u2014", "nan", "na", "n/a", "#n/a", "null", "none"};
  return std::find(marks.begin(), marks.end(), folded(cell)) != marks.end();
}

}  // namespace

std::string_view cell_at(const Sheet::Row& row, std::size_t column) {
  return column < row.cells.size() ? trim(row.cells[column]) : "";
}

ColumnReader::ColumnReader(std::string_view bytes, const std::vector<Parameter>& parameters, const std::string& if_none,
                           std::vector<std::string>& warnings)
    : text_(text_of_sheet(bytes)),
      sheet_(read_sheet(text_, parameters, if_none)),
      parameters_(parameters),
      warnings_(warnings) {
  check_shape(sheet_.header);
  for (const Sheet::Row& row : sheet_.rows) check_shape(row);
  if (sheet_.rows.empty()) {
    throw InputError("there is no row under the header, which is row " + std::to_string(sheet_.header.number) + ".");
  }
  for (const Sheet::Row& row : sheet_.titles) warn_if_data(row);
}

std::vector<Table::Column> ColumnReader::read(Gaps gaps) {
  refuse_total(sheet_.rows.back());
  for (const ParameterColumn& column : columns_) scan_marks(column);
  std::vector<Table::Column> values;
  values.reserve(columns_.size());
  for (ParameterColumn& column : columns_) values.push_back(read_values(column, gaps));
  return values;
}

std::string ColumnReader::place(const Sheet::Row& row, std::size_t column) const {
  const std::string_view heading = cell_at(sheet_.header, column);
  return "row " + std::to_string(row.number) + ", column " + column_letters(column) +
         (heading.empty() ? "" : " (" + in_quotes(heading) + ")") + ": ";
}

void ColumnReader::check_shape(const Sheet::Row& row) const {
  if (row.misquoted >= 0) {
    throw InputError(place(row, row.misquoted) + "the quote that opens this cell does not close at its end.");
  }
  const std::size_t last = row.cells.size() - 1;
  if (last < sheet_.header.cells.size()) return;
  throw InputError(place(row, last) + in_quotes(row.cells[last]) + " is under no heading." +
                   (sheet_.separator == ','
                        ? " Does a cell hold a comma? Put quotes around it, or give the column a name."
                        : " Give the column a name."));
}

void ColumnReader::warn_if_data(const Sheet::Row& row) {
  const bool looks_like_data = std::any_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) {
    const auto numeral = split_numeral(cell);
    return numeral && (numeral->unit.empty() || is_unit(numeral->unit));
  });
  if (!looks_like_data) return;
  warnings_.push_back("row " + std::to_string(row.number) + " is above the header, which is row " +
                      std::to_string(sheet_.header.number) + ", so its numbers are not used.");
}

void ColumnReader::refuse_total(const Sheet::Row& row) const {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string word = folded(row.cells[column]);
    if (word != "total" && word != "totals" && word != "grandtotal" && word != "sum") continue;
    throw InputError(place(row, column) + in_quotes(row.cells[column]) +
                     " looks like a sum of the rows above, not one of them. Remove the row, or name it otherwise.");
  }
}

const Parameter* ColumnReader::add_column(std::size_t index) {
  const Heading heading = read_heading(cell_at(sheet_.header, index), parameters_);
  if (heading.matches.empty()) return nullptr;
  const std::string here = place(sheet_.header, index);
  Parameter parameter = *heading.matches[0];
  if (heading.matches.size() > 1) {
    throw InputError(here + "this could be " + in_quotes(parameter.name) + " or " +
                     in_quotes(heading.matches[1]->name) + ". Spell it as the scene does.");
  }
  for (const ParameterColumn& other : columns_) {
    if (other.parameter.name != parameter.name) continue;
    throw InputError(here + "column " + column_letters(other.index) + " sets " + in_quotes(parameter.name) +
                     " already. Rename or remove one of them.");
  }
  try {
    if (!heading.unit.empty()) check_unit(heading.unit, parameter);
  } catch (const InputError& error) {
    throw InputError(here + error.what());
  }
  columns_.push_back({index, parameter, heading.unit});
  return heading.matches[0];
}

void ColumnReader::scan_marks(const ParameterColumn& column) {
  for (const Sheet::Row& row : sheet_.rows) {
    const auto numeral = split_numeral(cell_at(row, column.index));
    if (!numeral || reads_with(*numeral, '.') == reads_with(*numeral, ',')) continue;
    const char decimal = reads_with(*numeral, '.') ? '.' : ',';
    const char other = decimal == '.' ? ',' : '.';
    if (numeral->digits.find(decimal) != std::string::npos) usage(decimal).decimal = true;
    if (numeral->digits.find(other) != std::string::npos) usage(other).thousands = true;
  }
}

/// "1,234" and "1.234" read in two ways, so the rest of the table must show which is meant.
char ColumnReader::decimal_mark(const Numeral& numeral) {
  const std::size_t at = numeral.digits.find_first_of(".,");
  if (!reads_with(numeral, '.')) return ',';
  if (!reads_with(numeral, ',') || at == std::string::npos) return '.';

  const char mark = numeral.digits[at];
  const char other = mark == '.' ? ',' : '.';
  const bool points_are_usual = mark == '.' && sheet_.separator != ';';
  const bool is_decimal = usage(mark).decimal || usage(other).thousands;
  if (usage(mark).thousands && !is_decimal) return other;
  if (!usage(mark).thousands && !usage(other).decimal && (is_decimal || points_are_usual)) return mark;

  const std::string whole = numeral.digits.substr(0, at);
  const std::string rest = numeral.digits.substr(at + 1);
  throw InputError(in_quotes(numeral.digits) + " is ambiguous: the " + (mark == '.' ? "point" : "comma") +
                   " may set off decimals or thousands. Write " + whole + mark + rest + "0 or " + whole + rest + ".");
}

/// Sets `bare` if the cell is a number with no unit.
double ColumnReader::read_value(std::string_view cell, ParameterColumn& column, bool& bare) {
  if (cell.empty()) throw InputError("the cell is empty. Give a value, or remove the row.");
  if (is_unit(cell)) {
    throw InputError("a unit goes in the heading, as in \"" + column.parameter.name + " (" + std::string(cell) +
                     ")\".");
  }
  if (is_expression(cell) && column.unit.empty()) return evaluate(cell, column.parameter);
  std::optional<Numeral> numeral = split_numeral(cell);
  if (!numeral || !(reads_with(*numeral, '.') || reads_with(*numeral, ',')) ||
      numeral->unit.find_first_of("-+*/^:") == 0) {
    throw InputError(in_quotes(cell) + " is not a number. Write one such as 0.5, 2e-3 or 12 kPa.");
  }
  if (numeral->unit.empty()) numeral->unit = column.unit;
  bare = numeral->unit.empty();
  if (!bare) check_unit(numeral->unit, column.parameter);
  return value_of(*numeral, decimal_mark(*numeral));
}

Table::Column ColumnReader::read_values(ParameterColumn& column, Gaps gaps) {
  Table::Column result{column.parameter.name};
  const Sheet::Row* largest_row = nullptr;
  double largest_bare = 0;
  for (const Sheet::Row& row : sheet_.rows) {
    bool bare = false;
    try {
      const std::string_view cell = cell_at(row, column.index);
      const bool is_skipped = gaps == Gaps::allowed && is_gap(cell);
      result.values.push_back(is_skipped ? core::not_a_number() : read_value(cell, column, bare));
    } catch (const InputError& error) {
      throw InputError(place(row, column.index) + error.what());
    }
    if (bare && std::abs(result.values.back()) > std::abs(largest_bare)) {
      largest_bare = result.values.back();
      largest_row = &row;
    }
  }
  if (const auto warning = unit_warning(largest_bare, column.parameter)) {
    warnings_.push_back(place(*largest_row, column.index) + *warning + " Then head the column \"" + result.name + " (" +
                        column.parameter.unit + ")\".");
  }
  result.unit = column.parameter.unit;
  return result;
}

}  // namespace pliant::tables
