#pragma once

// Finds the table in a file that a spreadsheet saved: its encoding, its separator and its header.

#include <string>
#include <string_view>
#include <vector>

#include "study/csv.hpp"
#include "study/units.hpp"

namespace pliant::study {

struct Sheet {
  struct Row : Record {
    std::size_t number = 0;  ///< from 1, as a spreadsheet counts
  };

  char separator = ',';
  /// None of these is blank, or ends in a blank cell.
  std::vector<Row> titles;
  Row header;
  std::vector<Row> rows;
};

/// The header is the row that names parameters and has numbers under them. Throws InputError if there is none.
Sheet read_sheet(std::string_view bytes, const std::vector<Parameter>& parameters);

}  // namespace pliant::study
