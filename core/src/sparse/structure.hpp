#pragma once

#include "sparse/matrix.hpp"
#include "sparse/subtrees.hpp"

namespace pliant::core {

/// Part of a supernode: adjacent columns of L with the same pattern below their diagonal block.
struct Panel {
  static constexpr int widest = 4;

  int column = 0;
  int width = 0;
  int shared_rows = 0;
};

/// The symbolic factorisation: a fill-reducing order, and the pattern of L with rows and columns in that order.
struct SymbolicFactor {
  /// A link of the matrix that falls below the diagonal in some column.
  struct Entry {
    int row = 0;
    int link = 0;
    bool transposed = false;
  };

  Array<int> order;      ///< the point at each place
  Lists<int> rows;       ///< per column, ascending
  Lists<Entry> entries;  ///< per column
  Array<Panel> panels;   ///< all columns, with the rows below them
  Lists<Panel> updates;  ///< per row: the columns that have a block in it, with the rows below it
  Subtrees subtrees;

  SymbolicFactor() = default;
  /// The unknowns are the free points. The anchors of rigid pieces, which are tied to much else, come last.
  SymbolicFactor(const PointTable& points, const Pattern& pattern, const Vectors& positions);

  PLIANT_SHARED int size() const { return order.size(); }
};

}  // namespace pliant::core
