#pragma once

#include "math/vectorised.hpp"
#include "sparse/panel_ldlt.hpp"
#include "sparse/subtree_ldlt.hpp"

namespace pliant::core {

/// The solver's sparse LDLᵀ factor. It only preconditions, so it is in single precision until a pivot is imprecise.
class BlockFactor {
 public:
  void analyse(const PointTable& points, const Pattern& pattern, const Vectors& positions) {
    adopt(SymbolicFactor(points, pattern, positions));
  }

  /// Reuses a symbolic analysis.
  void adopt(SymbolicFactor structure) {
    structure_ = std::move(structure);
    allocate();
  }

  /// Changes to double precision.
  void widen() {
    wide_ = true;
    allocate();
  }
  PLIANT_SHARED bool is_wide() const { return wide_; }

  PLIANT_SHARED FactorStatus factor(const auto& team, const BlockMatrix& matrix, FactorScratch& scratch) {
    return with_ldlt(team, scratch, [&](auto ldlt) { return ldlt.factor(matrix); });
  }

  PLIANT_SHARED void solve(const auto& team, Vectors& x, FactorScratch& scratch) {
    with_ldlt(team, scratch, [&](auto ldlt) { ldlt.solve(x); });
  }

  PLIANT_SHARED const SymbolicFactor& structure() const { return structure_; }
  /// Calls work(blocks, scratch) in the present precision.
  PLIANT_SHARED auto with_blocks(FactorScratch& scratch, const auto& work) {
    return wide_ ? work(double_, scratch.wide) : work(single_, scratch.single);
  }

 private:
  PLIANT_SHARED auto with_ldlt(const auto& team, FactorScratch& scratch, const auto& work) {
    if constexpr (!is_downloaded && requires { team.threads(); }) {
      if (const int threads = min(team.threads(), structure_.subtrees.domain_count()); threads > 1) {
        return with_blocks(
            scratch, [&](auto& blocks, auto& rows) { return work(SubtreeLdlt(structure_, blocks, rows, threads)); });
      }
    }
    const auto on_blocks = [&](auto& blocks, auto& rows) { return work(PanelLdlt(structure_, blocks, rows)); };
    return team.once([&] { return vectorised([&] { return with_blocks(scratch, on_blocks); }); });
  }

  void allocate() {
    single_ = {};
    double_ = {};
    if (wide_) {
      double_ = FactorBlocks<double>(structure_);
    } else {
      single_ = FactorBlocks<float>(structure_);
    }
  }

  SymbolicFactor structure_;
  bool wide_ = false;
  FactorBlocks<float> single_;
  FactorBlocks<double> double_;
};

}  // namespace pliant::core
