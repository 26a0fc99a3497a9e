#pragma once

#include "sparse/structure.hpp"

namespace pliant::core {

/// The level schedule of a factor. A column's level is its height in the elimination tree, so it depends only on lower
/// levels, and the columns of one level can be computed in parallel.
struct Schedule {
  struct Place {
    int column = 0;
    int block = 0;  ///< in SymbolicFactor::rows.items; -1 for the pivot
  };

  int level_count = 0;
  Lists<int> columns;   ///< per level
  Lists<Place> places;  ///< per level: the pivots of its columns, and then their blocks
  Lists<Place> in_row;  ///< per row, by ascending column

  Schedule() = default;
  explicit Schedule(const SymbolicFactor& structure);
};

}  // namespace pliant::core
