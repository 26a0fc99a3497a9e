#pragma once

// The rows of a table or a mask, as spreadsheets, scripts and people write them.

#include <functional>
#include <optional>

#include "files/csv.hpp"

namespace pliant::core {

/// Gives one row at a time, since a row takes many times the memory of its text. It passes over empty lines, Excel's
/// "sep=", and Markdown's fences and rules.
struct Sheet {
  struct Row : Record {
    int number = 0;         ///< from 1, as a spreadsheet counts
    std::string_view text;  ///< as it is written
  };

  /// How many rows show the separator and the header.
  static constexpr int opening_rows = 100;

  std::optional<Row> next();

  std::string_view rest;
  char separator = ' ';
  int rows_read = 0;
};

/// Parted by the first of tab, semicolon, bar and comma that has the best `fit`, or by spaces if none has more than 0.
/// The comma comes last, so that it can be a decimal mark.
Sheet open_sheet(std::string_view text, const std::function<int(Sheet)>& fit);

}  // namespace pliant::core
