#pragma once

// Finds the scene's names in a table of measurements: by its headings, or through maps.

#include "fitting/fit.hpp"
#include "tables/table.hpp"

namespace pliant::fitting {

inline bool is_gap(double value) { return !core::is_finite(value); }

struct NamedColumns {
  /// In SI, with NaN for a gap. Null if the table does not give it.
  [[nodiscard]] const Vector* find(std::string_view name) const;

  std::vector<tables::Table::Column> columns;
  std::vector<int> rows;  ///< as a spreadsheet counts
  Texts unused;           ///< headings
};

/// Those of the `names` that the table gives. They are t, the probes' components and the parameters. Throws InputError.
NamedColumns read_named_columns(const Data& data, const std::vector<tables::Parameter>& names, Texts& warnings);

}  // namespace pliant::fitting
