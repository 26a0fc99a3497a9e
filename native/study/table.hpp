#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "study/labels.hpp"
#include "study/units.hpp"

namespace pliant::study {

/// A design in each row. Every parameter has a value for every row.
struct Table {
  static constexpr std::size_t max_bytes = 256 << 20;  ///< of its file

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

}  // namespace pliant::study
