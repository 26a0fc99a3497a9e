#pragma once

#include "sparse/matrix.hpp"

namespace pliant::core {

/// Where the blocks of L are, for a matrix's unknowns in a good order. Rows and columns are places in that order.
struct FactorStructure {
  /// A link of the matrix that falls below the diagonal in some column.
  struct Entry {
    int row = 0;
    int link = 0;
    bool transposed = false;
  };
  /// A block of L in some row.
  struct RowBlock {
    int column = 0;
    int block = 0;  ///< its index in `rows.items`
  };

  Array<int> order;           ///< the point at each place
  Lists<int> rows;            ///< per column, ascending
  Lists<RowBlock> columns;    ///< per row, ascending
  Lists<Entry> entries;       ///< per column
  double block_products = 0;  ///< in one factorisation

  FactorStructure() = default;
  /// The unknowns are the free points. The anchors of rigid pieces, which are tied to much else, come last.
  FactorStructure(const PointTable& points, const Pattern& pattern, const Vectors& positions);

  [[nodiscard]] PLIANT_SHARED int size() const { return order.size(); }
};

}  // namespace pliant::core
