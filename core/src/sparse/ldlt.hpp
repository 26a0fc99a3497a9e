#pragma once

// Sparse L D Lᵀ on 2 × 2 blocks, in one precision.
//
// Panels only save loads: every entry still takes its terms one at a time, in the order of their columns.

#include <cstddef>
#include <type_traits>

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

  /// Left-looking: each column starts as the matrix's, and takes its updates from the columns before it.
  PLIANT_SHARED Pivots factor(const FactorStructure& structure, const BlockMatrix& matrix) {
    const Lists<int>& rows = structure.rows;
    for (int j = 0; j < structure.size(); ++j) work_[j] = Block{};

    for (int j = 0; j < structure.size(); ++j) {
      const Mat2& diagonal = matrix.diagonal[structure.order[j]];
      for (const FactorStructure::Entry& entry : structure.entries[j]) {
        const Mat2& link = matrix.links[entry.link];
        work_[entry.row] = to_quad<T>(entry.transposed ? transpose(link) : link);
      }
      Block pivot = to_quad<T>(diagonal);
      for (const Panel& panel : structure.updates[j]) {
        with_tail(structure, panel, [&](const auto& tail) { update(tail, pivot); });
      }

      const Mat2 d{pivot[0], pivot[1], pivot[1], pivot[3]};
      const Mat2 noise = scaling(rounding * abs(trace(diagonal)));
      if (!is_positive(d - noise)) return is_positive(d + noise) ? Pivots::imprecise : Pivots::indefinite;
      pivots_[j] = to_quad<T>(d);
      inverse_pivots_[j] = to_quad<T>(inverse(d));
      const RightFactor<Block> divide(inverse_pivots_[j]);
      for (int i = rows.starts[j]; i < rows.starts[j + 1]; ++i) {
        lower_[i] = work_[rows.items[i]] * divide;
        work_[rows.items[i]] = Block{};
      }
    }
    return Pivots::positive;
  }

  /// Solves in place for the unknowns, and leaves the other points alone. The four products of a block and a vector
  /// stay in their lanes, and are added up only when a row is complete.
  PLIANT_SHARED void solve(const FactorStructure& structure, Vectors& x) {
    const Array<int>& order = structure.order;
    for (int j = 0; j < order.size(); ++j) work_[j] = to_quad<T>({x[order[j]].x, 0, x[order[j]].y, 0});
    for (const Panel& panel : structure.panels) with_tail(structure, panel, [&](const auto& tail) { forward(tail); });
    for (int p = structure.panels.size() - 1; p >= 0; --p) {
      with_tail(structure, structure.panels[p], [&](const auto& tail) { backward(tail); });
    }
    for (int j = 0; j < order.size(); ++j) x[order[j]] = {work_[j][0], work_[j][2]};
  }

 private:
  using Block = Quad<T>;

  /// A pivot this small beside its diagonal block has about one good digit left.
  static constexpr double rounding = sizeof(T) == sizeof(float) ? 2e-6 : 4e-15;

  PLIANT_SHARED static bool is_positive(const Mat2& a) { return a.xx > 0 && determinant(a) > 0; }

  /// The rows that a panel's columns share. They are indexed from `top`, which is negative, to −1.
  template <int Width>
  struct Tail {
    int column;
    std::ptrdiff_t top;
    const int* rows;
    const Block* blocks[Width];
  };

  template <class Kernel>
  PLIANT_SHARED void with_tail(const FactorStructure& structure, const Panel& panel, const Kernel& kernel) const {
    const auto run = [&](auto width) {
      const int* ends = structure.rows.starts.data() + panel.column + 1;
      Tail<decltype(width)::value> tail{panel.column, -panel.shared_rows, structure.rows.items.data() + ends[0]};
      for (int k = 0; k < decltype(width)::value; ++k) tail.blocks[k] = lower_.data() + ends[k];
      kernel(tail);
    };
    if (panel.width == 1) return run(std::integral_constant<int, 1>{});
    if (panel.width == 2) return run(std::integral_constant<int, 2>{});
    if (panel.width == 3) return run(std::integral_constant<int, 3>{});
    run(std::integral_constant<int, Panel::widest>{});
  }

  /// Takes Lᵢₖ Dₖ Lⱼₖᵀ from the pivot of the row j just above the tail, and from each row i of the tail.
  template <int Width>
  PLIANT_SHARED void update(const Tail<Width>& tail, Block& pivot) {
    Block* work = work_.data();
    RightFactor<Block> factors[Width];
    for (int k = 0; k < Width; ++k) {
      const Block in_row = tail.blocks[k][tail.top - 1];
      factors[k] = RightFactor<Block>(pivots_[tail.column + k] * RightFactor<Block>(shuffle<0, 2, 1, 3>(in_row)));
      pivot = pivot - in_row * factors[k];
    }
    for (std::ptrdiff_t i = tail.top; i < 0; ++i) {
      Block entry = work[tail.rows[i]];
      for (int k = 0; k < Width; ++k) entry = entry - tail.blocks[k][i] * factors[k];
      work[tail.rows[i]] = entry;
    }
  }

  template <int Width>
  PLIANT_SHARED void forward(const Tail<Width>& tail) {
    Block* work = work_.data();
    Block y[Width];
    for (int m = 0; m < Width; ++m) {
      Block sum = work[tail.column + m];
      for (int k = 0; k < m; ++k) sum = sum - tail.blocks[k][tail.top - Width + m] * y[k];
      y[m] = shuffle<0, 2, 0, 2>(sum) + shuffle<1, 3, 1, 3>(sum);
      work[tail.column + m] = inverse_pivots_[tail.column + m] * shuffle<0, 0, 1, 1>(y[m]);
    }
    for (std::ptrdiff_t i = tail.top; i < 0; ++i) {
      Block entry = work[tail.rows[i]];
      for (int k = 0; k < Width; ++k) entry = entry - tail.blocks[k][i] * y[k];
      work[tail.rows[i]] = entry;
    }
  }

  template <int Width>
  PLIANT_SHARED void backward(const Tail<Width>& tail) {
    Block* work = work_.data();
    Block sums[Width];
    for (int k = 0; k < Width; ++k) sums[k] = work[tail.column + k];
    for (std::ptrdiff_t i = -1; i >= tail.top; --i) {
      const Block x = work[tail.rows[i]];
      for (int k = 0; k < Width; ++k) sums[k] = sums[k] - tail.blocks[k][i] * x;
    }
    for (int m = Width - 1; m >= 0; --m) {
      const Block x = shuffle<0, 0, 1, 1>(sums[m]) + shuffle<2, 2, 3, 3>(sums[m]);
      for (int k = 0; k < m; ++k) sums[k] = sums[k] - tail.blocks[k][tail.top - Width + m] * x;
      work[tail.column + m] = x;
    }
  }

  Array<Block> lower_;
  Array<Block> pivots_;
  Array<Block> inverse_pivots_;
  Array<Block> work_;
};

}  // namespace pliant::core
