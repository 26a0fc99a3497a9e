#pragma once

#include "sparse/matrix.hpp"

namespace pliant::core {

struct SymbolicFactor;

/// The elimination tree cut into domains of whole subtrees, which threads can work on apart, and the top that joins
/// them (Geist and Ng, 1989). The cut has no effect on the bits.
struct Subtrees {
  /// The fewest unknowns that are worth several threads.
  static constexpr int least_size = 6000;

  Lists<int> domains;   ///< each one's panels, ascending; none if the factor is small
  Array<int> top;       ///< the other panels
  Array<int> top_rows;  ///< per panel of a domain: how many of its last rows are in the top; -1 for a panel of the top
  Array<int> border;    ///< the panels for which that is not 0

  Subtrees() = default;
  Subtrees(const SymbolicFactor& structure, int domain_count);

  int domain_count() const { return max(domains.starts.size() - 1, 0); }
};

}  // namespace pliant::core
