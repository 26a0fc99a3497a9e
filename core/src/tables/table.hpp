#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tables/units.hpp"

namespace pliant::tables {

/// A column of text in a table. Its blank cells take no room.
struct Labels {
  using Cell = std::pair<int, std::string>;

  std::string name;
  std::vector<Cell> cells;  ///< by ascending row

  /// Rows must be added in ascending order.
  void add(int row, std::string text) {
    if (!text.empty()) cells.emplace_back(row, std::move(text));
  }

  [[nodiscard]] std::string operator[](int row) const {
    const auto found =
        std::partition_point(cells.begin(), cells.end(), [&](const Cell& cell) { return cell.first < row; });
    return found != cells.end() && found->first == row ? found->second : "";
  }
};

/// A design in each row. Every parameter has a value for every row.
struct Table {
  static constexpr std::size_t max_bytes = 256 << 20;  ///< of its file
  static constexpr int max_rows = 10'000'000;

  struct Column {
    std::string name;
    std::vector<double> values;
    std::string unit;  ///< that the parameter has, or was given
  };

  std::vector<Column> parameters;  ///< in SI, under the scene's spelling of each name; NaN keeps its value
  std::vector<Labels> labels;

  /// With no column, it leaves the one design that a scene is.
  [[nodiscard]] std::size_t row_count() const { return parameters.empty() ? 1 : parameters[0].values.size(); }
};

/// Reads CSV as spreadsheets save it, and adds to the warnings.
/// A heading may resemble a parameter in `set_elsewhere` and still be a label.
/// Throws InputError, with the row and the column, at anything that could be read in two ways or not at all.
Table read_table(std::string_view bytes, const std::vector<Parameter>& parameters, std::vector<std::string>& warnings,
                 const std::vector<std::string>& set_elsewhere = {});

/// Columns of readings, which may have gaps.
struct Measurements {
  std::vector<Table::Column> columns;  ///< in SI, with NaN for a gap
  std::vector<int> rows;               ///< their numbers, as a spreadsheet counts
  std::vector<std::string> others;     ///< the headings of the columns that were not wanted
};

/// Reads those of the `wanted` columns that there are, as `read_table` reads parameters. `if_none` opens the error for
/// a table that has none of them.
Measurements read_measurements(std::string_view bytes, const std::vector<Parameter>& wanted, const std::string& if_none,
                               std::vector<std::string>& warnings);

}  // namespace pliant::tables
