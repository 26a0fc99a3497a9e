#pragma once

// The syntax of CSV (RFC 4180), and what spreadsheets make of its cells.

#include <string>
#include <string_view>
#include <vector>

namespace pliant::core {

using Cells = std::vector<std::string>;

struct Record {
  Cells cells;         ///< at least one
  int misquoted = -1;  ///< the first cell whose quote is not closed, or is followed by more text
  bool ended = false;  ///< by a line break, rather than by the end of the text
};

/// Removes the first record from the text. A line ends in LF, CR LF or CR. A quote counts only at the start of a cell,
/// so 1/4" is text. A space as the separator stands for any run of spaces and tabs, and knows no quotes.
Record take_record(std::string_view& text, char separator);

/// With commas, quotes where any spreadsheet's separator needs them, and no line break.
std::string join_record(const Cells& cells);

/// Puts an apostrophe before what a spreadsheet would run as a formula, or would mangle as a number: "007", "12e3".
std::string text_cell(std::string_view text);

/// The shortest text that reads back to the same bits; nothing for what is not finite.
std::string number_cell(double value);

/// As a spreadsheet heads the column at this index: A, B, …, AA.
std::string column_letters(std::size_t index);

}  // namespace pliant::core
