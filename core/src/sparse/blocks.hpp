#pragma once

// The values of a sparse LDLᵀ factor on 2 × 2 blocks, and the arithmetic that PanelLdlt and LevelLdlt share.
//
// Both sum each entry's terms one at a time, in column order, so they give the same bits.

#include "math/quad.hpp"
#include "sparse/structure.hpp"

namespace pliant::core {

/// The workspace of one factorisation or solve, with at least a block for each row.
template <class T>
struct RowScratch {
  Array<Quad<T>> pivots;
  /// In a solve the four products of a block and a vector stay in their lanes until the row is complete.
  Array<Quad<T>> work;

  explicit RowScratch(int rows) : pivots(rows), work(rows) {}
};

/// The same for a factor of either precision.
struct FactorScratch {
  RowScratch<float> single;
  RowScratch<double> wide;

  explicit FactorScratch(int rows) : single(rows), wide(rows) {}
};

template <class T>
struct FactorBlocks {
  using Block = Quad<T>;

  Array<Block> lower;  ///< as SymbolicFactor::rows lists them
  Array<Block> inverse_pivots;

  FactorBlocks() = default;
  explicit FactorBlocks(const SymbolicFactor& structure)
      : lower(structure.rows.items.size()), inverse_pivots(structure.size()) {}

  PLIANT_SHARED static Block block_of(const BlockMatrix& matrix, const SymbolicFactor::Entry& entry) {
    const Mat2& link = matrix.links[entry.link];
    return to_quad<T>(entry.transposed ? transpose(link) : link);
  }

  /// Dₖ Lⱼₖᵀ
  PLIANT_SHARED static RightFactor<Block> scaled(const Block& pivot, const Block& in_row) {
    return RightFactor<Block>(pivot * RightFactor<Block>(shuffle<0, 2, 1, 3>(in_row)));
  }

  PLIANT_SHARED static FactorStatus classify(const Block& pivot, const Mat2& diagonal) {
    // A pivot this small beside its diagonal block has about one good digit left.
    constexpr double rounding = sizeof(T) == sizeof(float) ? 2e-6 : 4e-15;
    const Mat2 d = symmetric(pivot);
    const Mat2 noise = scaling(rounding * abs(trace(diagonal)));
    if (is_positive(d - noise)) return FactorStatus::positive;
    return is_positive(d + noise) ? FactorStatus::imprecise : FactorStatus::indefinite;
  }

  PLIANT_SHARED void set_pivot(int j, const Block& pivot, RowScratch<T>& scratch) {
    scratch.pivots[j] = to_quad<T>(symmetric(pivot));
    inverse_pivots[j] = to_quad<T>(inverse(symmetric(pivot)));
  }

  // The stages of a row in a solve: b, then y = L⁻¹ b, then D⁻¹ y, then x.
  PLIANT_SHARED static Block from_vector(const Vec2& b) { return to_quad<T>({b.x, 0, b.y, 0}); }
  PLIANT_SHARED static Block end_forward(const Block& sum) {
    return shuffle<0, 2, 0, 2>(sum) + shuffle<1, 3, 1, 3>(sum);
  }
  PLIANT_SHARED static Block start_backward(const Block& inverse, const Block& y) {
    return inverse * shuffle<0, 0, 1, 1>(y);
  }
  PLIANT_SHARED static Block end_backward(const Block& sum) {
    return shuffle<0, 0, 1, 1>(sum) + shuffle<2, 2, 3, 3>(sum);
  }
  PLIANT_SHARED static Vec2 to_vector(const Block& x) { return {x[0], x[2]}; }

 private:
  PLIANT_SHARED static Mat2 symmetric(const Block& b) { return {b[0], b[1], b[1], b[3]}; }
  PLIANT_SHARED static bool is_positive(const Mat2& a) { return a.xx > 0 && determinant(a) > 0; }
};

}  // namespace pliant::core
