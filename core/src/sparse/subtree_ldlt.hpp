#pragma once

// PanelLdlt on several threads, with its bits: each entry still takes its terms in column order.

#include "sparse/blocks.hpp"

namespace pliant::core {

template <class T>
class SubtreeLdlt {
 public:
  SubtreeLdlt(const SymbolicFactor& structure, FactorBlocks<T>& blocks, RowScratch<T>& scratch, int threads)
      : structure_(structure), cut_(structure.subtrees), blocks_(blocks), scratch_(scratch), threads_(threads) {}

  FactorStatus factor(const BlockMatrix& matrix) const;
  void solve(Vectors& x) const;

 private:
  /// Calls visit(panels, thread) for each domain.
  void for_domains(const auto& visit) const;

  const SymbolicFactor& structure_;
  const Subtrees& cut_;
  FactorBlocks<T>& blocks_;
  RowScratch<T>& scratch_;
  int threads_;
};

}  // namespace pliant::core
