#include "tables/table.hpp"

#include <algorithm>

#include "pliant/error.hpp"
#include "scene/wording.hpp"
#include "tables/column_reader.hpp"
#include "tables/heading.hpp"

namespace pliant::tables {
namespace {

using core::column_letters;
using core::in_quotes;

class TableReader {
 public:
  TableReader(std::string_view bytes, const std::vector<Parameter>& parameters, std::vector<std::string>& warnings)
      : reader_(bytes, parameters, "no column is headed by a parameter.", warnings),
        parameters_(parameters),
        warnings_(warnings) {}

  void note_as_set(const std::string& name) {
    std::erase_if(unset_, [&](const Parameter& parameter) { return parameter.name == name; });
  }

  Table read() {
    for (std::size_t index = 0; index < sheet_.header.cells.size(); ++index) {
      const Parameter* parameter = reader_.add_column(index);
      parameter != nullptr ? note_as_set(parameter->name) : add_labels(index);
    }
    for (const std::size_t index : label_indices_) refuse_missed_parameter(index);
    table_.parameters = reader_.read(ColumnReader::Gaps::refused);
    return std::move(table_);
  }

 private:
  /// Numbers under a heading that hints at a parameter, which nothing else sets, would leave it at its default.
  void refuse_missed_parameter(std::size_t index) const {
    const auto is_number = [&](const Sheet::Row& row) { return split_numeral(cell_at(row, index)).has_value(); };
    if (2 * std::count_if(sheet_.rows.begin(), sheet_.rows.end(), is_number) < std::ssize(sheet_.rows)) return;
    const std::string heading(cell_at(sheet_.header, index));
    const Parameter* meant = parameter_hinted_at(heading, unset_);
    if (!meant) return;
    const std::string proper = meant->name + (is_unit(meant->unit) ? " (" + meant->unit + ")" : "");
    throw InputError(reader_.place(sheet_.header, index) + "this names no parameter, but seems meant for " +
                     in_quotes(meant->name) + ". To set that, head the column as in " + in_quotes(proper) +
                     ". To only copy it to the results, head it " + in_quotes(heading + " label") + ".");
  }

  void add_labels(std::size_t index) {
    Labels column{std::string(cell_at(sheet_.header, index))};
    for (int i = 0; i < std::ssize(sheet_.rows); ++i) column.add(i, std::string(cell_at(sheet_.rows[i], index)));
    if (column.name.empty()) {
      if (column.cells.empty()) return;
      column.name = "column " + column_letters(index);
    }
    const auto has_same_name = [&](const auto& other) { return other.name == column.name; };
    while (std::any_of(table_.labels.begin(), table_.labels.end(), has_same_name)) {
      column.name += " (column " + column_letters(index) + ")";
    }
    warnings_.push_back("column " + column_letters(index) + " (" + in_quotes(cell_at(sheet_.header, index)) +
                        ") is not a parameter, so it is kept as a label." +
                        suggest_parameter(cell_at(sheet_.header, index), parameters_));
    table_.labels.push_back(std::move(column));
    label_indices_.push_back(index);
  }

  ColumnReader reader_;
  const Sheet& sheet_ = reader_.sheet();
  const std::vector<Parameter>& parameters_;
  std::vector<std::string>& warnings_;
  std::vector<Parameter> unset_ = parameters_;
  std::vector<std::size_t> label_indices_;
  Table table_;
};

}  // namespace

Table read_table(std::string_view bytes, const std::vector<Parameter>& parameters, std::vector<std::string>& warnings,
                 const std::vector<std::string>& set_elsewhere) {
  TableReader reader(bytes, parameters, warnings);
  for (const std::string& name : set_elsewhere) reader.note_as_set(name);
  return reader.read();
}

Measurements read_measurements(std::string_view bytes, const std::vector<Parameter>& wanted, const std::string& if_none,
                               std::vector<std::string>& warnings) {
  ColumnReader reader(bytes, wanted, if_none, warnings);
  const Sheet& sheet = reader.sheet();
  Measurements read;
  for (std::size_t index = 0; index < sheet.header.cells.size(); ++index) {
    const std::string_view heading = cell_at(sheet.header, index);
    if (reader.add_column(index) == nullptr && !heading.empty()) read.others.emplace_back(heading);
  }
  read.columns = reader.read(ColumnReader::Gaps::allowed);
  for (const Sheet::Row& row : sheet.rows) read.rows.push_back(row.number);
  return read;
}

}  // namespace pliant::tables
