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

  /// A few terms of one unknown's sum in a triangular solve, which one lane subtracts in the CPU's order.
  struct alignas(16) Run {
    /// Its loads are in flight together. Longer runs leave lanes idle, and shorter ones take more rounds.
    static constexpr int longest = 3;

    int unknown = 0;
    int first = 0;  ///< of the unknown's terms: in in_row.items, or counted back in SymbolicFactor::rows.items
    int count = 0;
    bool starts = false;
    bool ends = false;
  };

  Array<int> widths;    ///< per level: how many columns it has
  Lists<Place> places;  ///< per level: the pivots of its columns, and then their blocks
  Lists<Place> in_row;  ///< per row, by ascending column
  // Per round, the longest first. A run comes as soon as the unknowns that it reads have ended, so little of a long sum
  // is left by the time that its last term is known.
  Lists<Run> forward;
  Lists<Run> backward;

  Schedule() = default;
  explicit Schedule(const SymbolicFactor& structure);
};

}  // namespace pliant::core
