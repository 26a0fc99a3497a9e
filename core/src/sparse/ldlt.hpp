#pragma once

// Sparse L D Lᵀ on 2 × 2 blocks, in one precision.

#include "sparse/quad.hpp"
#include "sparse/structure.hpp"

namespace pliant::core {

template <class T>
class BlockLdlt {
 public:
  BlockLdlt() = default;
  explicit BlockLdlt(const FactorStructure& structure)
      : lower_(structure.rows.items.size()),
        pivots_(structure.size()),
        inverse_pivots_(structure.size()),
        work_(structure.size()) {}

  /// Left-looking: each column starts as the matrix's, and takes its updates from the columns before it in order.
  PLIANT_SHARED Pivots factor(const FactorStructure& structure, const BlockMatrix& matrix) {
    const int* starts = structure.rows.starts.data();
    const int* rows = structure.rows.items.data();
    Block* lower = lower_.data();
    Block* work = work_.data();
    for (int j = 0; j < structure.size(); ++j) work[j] = Block{};

    for (int j = 0; j < structure.size(); ++j) {
      const Mat2& diagonal = matrix.diagonal[structure.order[j]];
      for (const auto& entry : structure.entries[j]) {
        const Mat2& link = matrix.links[entry.link];
        work[entry.row] = to_quad<T>(entry.transposed ? transpose(link) : link);
      }
      Block pivot = to_quad<T>(diagonal);
      for (const auto [k, block] : structure.columns[j]) {
        const RightFactor<Block> update(pivots_[k] * RightFactor<Block>(shuffle<0, 2, 1, 3>(lower[block])));
        pivot = pivot - lower[block] * update;
        for (int i = block + 1; i < starts[k + 1]; ++i) work[rows[i]] = work[rows[i]] - lower[i] * update;
      }

      const Mat2 d{pivot[0], pivot[1], pivot[1], pivot[3]};
      const double noise = rounding * abs(trace(diagonal));
      if (!is_positive(d - scaling(noise)))
        return is_positive(d + scaling(noise)) ? Pivots::imprecise : Pivots::indefinite;
      pivots_[j] = to_quad<T>(d);
      inverse_pivots_[j] = to_quad<T>(inverse(d));
      const RightFactor<Block> divide(inverse_pivots_[j]);
      for (int i = starts[j]; i < starts[j + 1]; ++i) {
        lower[i] = work[rows[i]] * divide;
        work[rows[i]] = Block{};
      }
    }
    return Pivots::positive;
  }

  /// Solves in place for the unknowns, and leaves the other points alone.
  PLIANT_SHARED void solve(const FactorStructure& structure, Vectors& x) {
    const int* starts = structure.rows.starts.data();
    const int* rows = structure.rows.items.data();
    const Block* lower = lower_.data();
    Block* work = work_.data();

    // The four products of a block and a vector stay in their lanes, and are added up only when a row is complete.
    for (int j = 0; j < structure.size(); ++j) {
      const Vec2 b = x[structure.order[j]];
      work[j] = to_quad<T>({b.x, 0, b.y, 0});
    }
    for (int j = 0; j < structure.size(); ++j) {
      const Block y = shuffle<0, 2, 0, 2>(work[j]) + shuffle<1, 3, 1, 3>(work[j]);
      for (int i = starts[j]; i < starts[j + 1]; ++i) work[rows[i]] = work[rows[i]] - lower[i] * y;
      work[j] = inverse_pivots_[j] * shuffle<0, 0, 1, 1>(y);
    }
    for (int j = structure.size() - 1; j >= 0; --j) {
      Block sum = work[j];
      for (int i = starts[j + 1] - 1; i >= starts[j]; --i) sum = sum - lower[i] * work[rows[i]];
      work[j] = shuffle<0, 0, 1, 1>(sum) + shuffle<2, 2, 3, 3>(sum);
      x[structure.order[j]] = {work[j][0], work[j][2]};
    }
  }

 private:
  using Block = Quad<T>;

  /// A pivot this small beside its diagonal block has about one good digit left.
  static constexpr double rounding = sizeof(T) == sizeof(float) ? 2e-6 : 4e-15;

  PLIANT_SHARED static bool is_positive(const Mat2& a) { return a.xx > 0 && determinant(a) > 0; }

  Array<Block> lower_;
  Array<Block> pivots_;
  Array<Block> inverse_pivots_;
  Array<Block> work_;
};

}  // namespace pliant::core
