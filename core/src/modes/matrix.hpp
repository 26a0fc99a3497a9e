#pragma once

// A stiffness or a mass matrix between the free points, and its inverse.

#include <optional>
#include <vector>

#include "sparse/factor.hpp"

namespace pliant::core {

/// weight · direction directionᵀ
struct RankOne {
  double weight = 0;
  Vectors direction;
};

/// Sparse, plus a few parts of rank one.
///
/// A slender part bends by moving its elements almost rigidly, and the rounding of a diagonal block would act on that
/// like a spring to the ground. So it keeps the sum of each row in place of the diagonal, and multiplies differences.
class SymmetricMatrix {
 public:
  /// The pattern must outlive it. What the blocks have at points that are not free is left out.
  SymmetricMatrix(const Pattern& pattern, const Array<Role>& roles, BlockMatrix blocks,
                  std::vector<RankOne> low_rank = {});

  int size() const { return row_sums_.size(); }
  Vectors operator*(const Vectors& v) const;
  /// v · this v
  double form(const Vectors& v) const;
  /// How much of that may be rounding.
  double rounding(const Vectors& v) const;
  SymmetricMatrix times(double factor) const;
  /// this + factor · other, which has the same pattern and only a sparse part.
  SymmetricMatrix plus(double factor, const SymmetricMatrix& other) const;

  BlockMatrix sparse_part() const;
  const std::vector<RankOne>& low_rank() const { return low_rank_; }

 private:
  const Pattern* pattern_;
  Array<Mat2> row_sums_;
  Array<Mat2> links_;
  std::vector<RankOne> low_rank_;
};

/// The solver's factor in double precision, with a Sherman–Morrison update for each part of rank one.
class MatrixInverse {
 public:
  /// Nothing, unless the sparse part is positive definite. Throws Interrupted.
  static std::optional<MatrixInverse> of(const SymmetricMatrix& matrix, const SymbolicFactor& structure);

  /// Leaves the points that are not free alone.
  void apply(Vectors& v);

 private:
  explicit MatrixInverse(int points) : scratch_(points) {}

  BlockFactor factor_;
  FactorScratch scratch_;
  std::vector<RankOne> updates_;  ///< to be taken from the factor's inverse
};

}  // namespace pliant::core
