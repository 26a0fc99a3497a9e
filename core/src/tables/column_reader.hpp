#pragma once

// The numbers under a sheet's headings: what tables of designs and tables of measurements have in common.

#include "tables/numeral.hpp"
#include "tables/sheet.hpp"
#include "tables/table.hpp"

namespace pliant::tables {

/// Without the spaces around it, and empty beyond the row's end.
std::string_view cell_at(const Sheet::Row& row, std::size_t column);

/// Each call throws InputError, with the row and the column.
class ColumnReader {
 public:
  enum class Gaps { refused, allowed };

  /// `if_none` is as for `read_sheet`. The parameters and the warnings must outlive it.
  ColumnReader(std::string_view bytes, const std::vector<Parameter>& parameters, const std::string& if_none,
               std::vector<std::string>& warnings);
  ColumnReader(const ColumnReader&) = delete;
  ColumnReader& operator=(const ColumnReader&) = delete;

  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  /// `row 2, column B ("E"): `
  [[nodiscard]] std::string place(const Sheet::Row& row, std::size_t column) const;

  /// Takes the column if its heading names a parameter, and returns that; or else null.
  const Parameter* add_column(std::size_t index);
  /// Those that were taken.
  std::vector<Table::Column> read(Gaps gaps);

 private:
  struct ParameterColumn {
    std::size_t index;
    Parameter parameter;
    std::string unit;  ///< from the heading
  };
  /// How the table's unambiguous numbers use a mark, '.' or ','.
  struct Usage {
    bool decimal = false;
    bool thousands = false;
  };

  void check_shape(const Sheet::Row& row) const;
  void warn_if_data(const Sheet::Row& row);
  void refuse_total(const Sheet::Row& row) const;
  void scan_marks(const ParameterColumn& column);
  char decimal_mark(const Numeral& numeral);
  double read_value(std::string_view cell, ParameterColumn& column, bool& bare);
  Table::Column read_values(ParameterColumn& column, Gaps gaps);
  Usage& usage(char mark) { return mark == '.' ? point_ : comma_; }

  const std::string text_;
  const Sheet sheet_;
  const std::vector<Parameter>& parameters_;
  std::vector<std::string>& warnings_;
  std::vector<ParameterColumn> columns_;
  Usage point_;
  Usage comma_;
};

}  // namespace pliant::tables
