#pragma once

// Serial left-looking supernodal LDLᵀ (Ng and Peyton, 1993) and its triangular solves. Panels save loads.

#include <cstddef>
#include <type_traits>

#include "math/interruption.hpp"
#include "sparse/blocks.hpp"

namespace pliant::core {

template <class T>
class PanelLdlt {
 public:
  PLIANT_SHARED PanelLdlt(const SymbolicFactor& structure, FactorBlocks<T>& blocks, RowScratch<T>& scratch,
                          Quad<T>* own_work = nullptr)
      : structure_(structure),
        blocks_(blocks),
        scratch_(scratch),
        work_(own_work != nullptr ? own_work : scratch.work.data()) {}

  PLIANT_SHARED FactorStatus factor(const BlockMatrix& matrix) {
    for (int j = 0; j < structure_.size(); ++j) work_[j] = Block{};
    for (int j = 0; j < structure_.size(); ++j) {
      if (j % 32 == 0 && is_interrupted()) return FactorStatus::interrupted;
      if (const FactorStatus status = factor_column(matrix, j); status != FactorStatus::positive) return status;
    }
    return FactorStatus::positive;
  }

  /// Left-looking: a column starts as the matrix's, and takes its updates from the panels before it, each once it
  /// is_ready. It finds the work vector clear, and leaves it so.
  PLIANT_SHARED FactorStatus factor_column(const BlockMatrix& matrix, int j, const auto&... is_ready) {
    const Lists<int>& rows = structure_.rows;
    const Mat2& diagonal = matrix.diagonal[structure_.order[j]];
    for (const SymbolicFactor::Entry& entry : structure_.entries[j]) work_[entry.row] = Blocks::block_of(matrix, entry);
    Block pivot = to_quad<T>(diagonal);
    for (const Panel& panel : structure_.updates[j]) {
      if (!(is_ready(panel) && ...)) return FactorStatus::interrupted;
      with_tail(panel, [&](const auto& tail) { update(tail, pivot); });
    }

    const FactorStatus status = Blocks::classify(pivot, diagonal);
    blocks_.set_pivot(j, pivot, scratch_);
    const RightFactor<Block> divide(blocks_.inverse_pivots[j]);
    for (int i = rows.starts[j]; i < rows.starts[j + 1]; ++i) {
      blocks_.lower[i] = work_[rows.items[i]] * divide;
      work_[rows.items[i]] = Block{};
    }
    return status;
  }

  /// Solves in place for the unknowns, and leaves the other points alone.
  PLIANT_SHARED void solve(Vectors& x) {
    const Array<int>& order = structure_.order;
    for (int j = 0; j < order.size(); ++j) work_[j] = Blocks::from_vector(x[order[j]]);
    for (const Panel& panel : structure_.panels) with_tail(panel, [&](const auto& tail) { forward<false>(tail, 0); });
    for (int p = structure_.panels.size() - 1; p >= 0; --p) {
      with_tail(structure_.panels[p], [&](const auto& tail) { backward(tail); });
    }
    for (int j = 0; j < order.size(); ++j) x[order[j]] = Blocks::to_vector(work_[j]);
  }

  // The parts of a solve, for SubtreeLdlt.

  void load(const Panel& panel, const Vectors& x) {
    for (int j = panel.column; j < panel.column + panel.width; ++j)
      work_[j] = Blocks::from_vector(x[structure_.order[j]]);
  }
  void forward_but_last(const Panel& panel, int rows) {
    with_tail(panel, [&](const auto& tail) { forward<true>(tail, -rows); });
  }
  void forward_last(const Panel& panel, int rows) {
    with_tail(panel, [&](const auto& tail) { subtract(tail, &scratch_.pivots[panel.column], -rows, 0); });
  }
  void backward(const Panel& panel, Vectors& x) {
    with_tail(panel, [&](const auto& tail) { backward(tail); });
    for (int j = panel.column; j < panel.column + panel.width; ++j)
      x[structure_.order[j]] = Blocks::to_vector(work_[j]);
  }

 private:
  using Blocks = FactorBlocks<T>;
  using Block = typename Blocks::Block;

  /// The rows that a panel's columns share. They are indexed from `top`, which is negative, to −1.
  template <int Width>
  struct Tail {
    int column;
    std::ptrdiff_t top;
    const int* rows;
    const Block* blocks[Width];
  };

  PLIANT_SHARED void with_tail(const Panel& panel, const auto& kernel) const {
    const auto run = [&](auto width) {
      const int* ends = structure_.rows.starts.data() + panel.column + 1;
      Tail<decltype(width)::value> tail{panel.column, -panel.shared_rows, structure_.rows.items.data() + ends[0]};
      for (int k = 0; k < decltype(width)::value; ++k) tail.blocks[k] = blocks_.lower.data() + ends[k];
      kernel(tail);
    };
    if (panel.width == 1) return run(std::integral_constant<int, 1>{});
    if (panel.width == 2) return run(std::integral_constant<int, 2>{});
    if (panel.width == 3) return run(std::integral_constant<int, 3>{});
    run(std::integral_constant<int, Panel::widest>{});
  }

  /// Subtracts Lᵢₖ Dₖ Lⱼₖᵀ from the pivot of the row j just above the tail, and from each row i of the tail.
  template <int Width>
  PLIANT_SHARED void update(const Tail<Width>& tail, Block& pivot) {
    RightFactor<Block> factors[Width];
    for (int k = 0; k < Width; ++k) {
      const Block in_row = tail.blocks[k][tail.top - 1];
      factors[k] = Blocks::scaled(scratch_.pivots[tail.column + k], in_row);
      pivot = pivot - in_row * factors[k];
    }
    for (std::ptrdiff_t i = tail.top; i < 0; ++i) {
      Block entry = work_[tail.rows[i]];
      for (int k = 0; k < Width; ++k) entry = entry - tail.blocks[k][i] * factors[k];
      work_[tail.rows[i]] = entry;
    }
  }

  /// Up to the row `end`. It may keep its y for the rest in the place of the pivots, which a solve does not need.
  template <bool keeps_y, int Width>
  PLIANT_SHARED void forward(const Tail<Width>& tail, std::ptrdiff_t end) {
    Block y[Width];
    for (int m = 0; m < Width; ++m) {
      Block sum = work_[tail.column + m];
      for (int k = 0; k < m; ++k) sum = sum - tail.blocks[k][tail.top - Width + m] * y[k];
      y[m] = Blocks::end_forward(sum);
      work_[tail.column + m] = Blocks::start_backward(blocks_.inverse_pivots[tail.column + m], y[m]);
      if constexpr (keeps_y) scratch_.pivots[tail.column + m] = y[m];
    }
    subtract(tail, y, tail.top, end);
  }

  template <int Width>
  PLIANT_SHARED void subtract(const Tail<Width>& tail, const Block* y, std::ptrdiff_t first, std::ptrdiff_t end) {
    for (std::ptrdiff_t i = first; i < end; ++i) {
      Block entry = work_[tail.rows[i]];
      for (int k = 0; k < Width; ++k) entry = entry - tail.blocks[k][i] * y[k];
      work_[tail.rows[i]] = entry;
    }
  }

  template <int Width>
  PLIANT_SHARED void backward(const Tail<Width>& tail) {
    Block sums[Width];
    for (int k = 0; k < Width; ++k) sums[k] = work_[tail.column + k];
    for (std::ptrdiff_t i = -1; i >= tail.top; --i) {
      const Block x = work_[tail.rows[i]];
      for (int k = 0; k < Width; ++k) sums[k] = sums[k] - tail.blocks[k][i] * x;
    }
    for (int m = Width - 1; m >= 0; --m) {
      const Block x = Blocks::end_backward(sums[m]);
      for (int k = 0; k < m; ++k) sums[k] = sums[k] - tail.blocks[k][tail.top - Width + m] * x;
      work_[tail.column + m] = x;
    }
  }

  const SymbolicFactor& structure_;
  Blocks& blocks_;
  RowScratch<T>& scratch_;
  Block* work_;
};

}  // namespace pliant::core
