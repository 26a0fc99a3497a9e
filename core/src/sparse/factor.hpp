#pragma once

#include "sparse/ldlt.hpp"

namespace pliant::core {

/// The solver's sparse factor. It only preconditions, so single precision serves until a pivot says otherwise.
class BlockFactor {
 public:
  void analyse(const PointTable& points, const Pattern& pattern, const Vectors& positions) {
    structure_ = FactorStructure(points, pattern, positions);
    allocate();
  }

  /// Changes to double precision.
  void widen() {
    wide_ = true;
    allocate();
  }
  [[nodiscard]] PLIANT_SHARED bool is_wide() const { return wide_; }

  template <class Team>
  PLIANT_SHARED Pivots factor(const Team& team, const BlockMatrix& matrix) {
    return team.once([&] { return wide_ ? double_.factor(structure_, matrix) : single_.factor(structure_, matrix); });
  }

  template <class Team>
  PLIANT_SHARED void solve(const Team& team, Vectors& x) {
    team.once([&] { wide_ ? double_.solve(structure_, x) : single_.solve(structure_, x); });
  }

  [[nodiscard]] PLIANT_SHARED const FactorStructure& structure() const { return structure_; }

 private:
  void allocate() {
    single_ = {};
    double_ = {};
    if (wide_) {
      double_ = BlockLdlt<double>(structure_);
    } else {
      single_ = BlockLdlt<float>(structure_);
    }
  }

  FactorStructure structure_;
  bool wide_ = false;
  BlockLdlt<float> single_;
  BlockLdlt<double> double_;
};

}  // namespace pliant::core
