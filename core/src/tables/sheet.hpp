#pragma once

// Finds the table in a sheet, by its header.

#include <string_view>
#include <vector>

#include "files/sheet.hpp"
#include "tables/units.hpp"

namespace pliant::tables {

struct Sheet {
  using Row = core::Sheet::Row;

  char separator = ',';
  /// None of these is blank, or ends in a blank cell.
  std::vector<Row> titles;
  Row header;
  std::vector<Row> rows;
};

/// The header is the row that names parameters and has numbers under them. Throws InputError if there is none,
/// which opens with `if_none`.
Sheet read_sheet(std::string_view text, const std::vector<Parameter>& parameters, const std::string& if_none);

}  // namespace pliant::tables
