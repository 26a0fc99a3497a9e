#pragma once

// Parallel LDLᵀ and triangular solves by level scheduling (Anderson and Saad, 1989) on the elimination tree. Each entry
// gathers its own terms, so no two lanes write to one place.

#include "sparse/factor.hpp"
#include "sparse/schedule.hpp"

namespace pliant::core {

template <class T>
class LevelLdlt {
 public:
  PLIANT_SHARED LevelLdlt(const SymbolicFactor& structure, const Schedule& schedule, FactorBlocks<T>& blocks,
                          RowScratch<T>& scratch)
      : structure_(structure), schedule_(schedule), blocks_(blocks), scratch_(scratch) {}

  PLIANT_STAGE FactorStatus factor(const auto& team, const BlockMatrix& matrix) const {
    const int size = structure_.size();
    team.for_each(size, [&](int j) { load_column(matrix, j); });
    for (int level = 0; level < schedule_.level_count; ++level) {
      const auto places = schedule_.places[level];
      const int pivots = schedule_.columns[level].size();
      team.for_each(places.size(), [&](int i) { update(places.first[i]); });
      team.for_each(places.size() - pivots, [&](int i) {
        const Place place = places.first[pivots + i];
        Block& block = blocks_.lower[place.block];
        block = block * RightFactor<Block>(blocks_.inverse_pivots[place.column]);
      });
    }

    // A bad pivot spoils only later columns, so the first one is where a single lane would have stopped.
    const auto kind = [&](int j) { return Blocks::classify(scratch_.pivots[j], matrix.diagonal[structure_.order[j]]); };
    const double first =
        team.min(size, size, [&](int j) -> double { return kind(j) == FactorStatus::positive ? size : j; });
    return team.once([&] { return first < size ? kind(static_cast<int>(first)) : FactorStatus::positive; });
  }

  /// Solves in place for the unknowns, and leaves the other points alone.
  PLIANT_STAGE void solve(const auto& team, Vectors& x) const {
    for (int level = 0; level < schedule_.level_count; ++level) {
      const auto columns = schedule_.columns[level];
      team.for_each(columns.size(), [&](int i) { forward(columns.first[i], x); });
    }
    for (int level = schedule_.level_count - 1; level >= 0; --level) {
      const auto columns = schedule_.columns[level];
      team.for_each(columns.size(), [&](int i) { backward(columns.first[i], x); });
    }
  }

 private:
  using Blocks = FactorBlocks<T>;
  using Block = typename Blocks::Block;
  using Place = Schedule::Place;

  PLIANT_SHARED void load_column(const BlockMatrix& matrix, int j) const {
    const Lists<int>& rows = structure_.rows;
    scratch_.pivots[j] = to_quad<T>(matrix.diagonal[structure_.order[j]]);
    for (int block = rows.starts[j]; block < rows.starts[j + 1]; ++block) blocks_.lower[block] = Block{};
    for (const SymbolicFactor::Entry& entry : structure_.entries[j]) {
      int block = rows.starts[j];
      while (rows.items[block] != entry.row) ++block;
      blocks_.lower[block] = Blocks::block_of(matrix, entry);
    }
  }

  /// Subtracts Lᵢₖ Dₖ Lⱼₖᵀ from the entry (i, j), for each column k in which both rows have a block.
  PLIANT_SHARED void update(const Place& place) const {
    const int j = place.column;
    const bool is_pivot = place.block < 0;
    const Block* lower = blocks_.lower.data();
    Block entry = is_pivot ? scratch_.pivots[j] : lower[place.block];
    // Row i has a block in column j or is row j, so the search cannot run off its end.
    const Place* in_row_i = schedule_.in_row[is_pivot ? j : structure_.rows.items[place.block]].first;
    for (const Place in_row_j : schedule_.in_row[j]) {
      while (in_row_i->column < in_row_j.column) ++in_row_i;
      if (in_row_i->column != in_row_j.column) continue;
      entry = entry - lower[in_row_i->block] * Blocks::scaled(scratch_.pivots[in_row_j.column], lower[in_row_j.block]);
    }
    if (is_pivot) {
      blocks_.set_pivot(j, entry, scratch_);
    } else {
      blocks_.lower[place.block] = entry;
    }
  }

  PLIANT_SHARED void forward(int j, const Vectors& b) const {
    Block sum = Blocks::from_vector(b[structure_.order[j]]);
    for (const Place place : schedule_.in_row[j]) sum = sum - blocks_.lower[place.block] * scratch_.work[place.column];
    scratch_.work[j] = Blocks::end_forward(sum);
  }

  PLIANT_SHARED void backward(int j, Vectors& x) const {
    const Lists<int>& rows = structure_.rows;
    Block sum = blocks_.start_backward(j, scratch_.work[j]);
    for (int block = rows.starts[j + 1] - 1; block >= rows.starts[j]; --block) {
      sum = sum - blocks_.lower[block] * scratch_.work[rows.items[block]];
    }
    scratch_.work[j] = Blocks::end_backward(sum);
    x[structure_.order[j]] = Blocks::to_vector(scratch_.work[j]);
  }

  const SymbolicFactor& structure_;
  const Schedule& schedule_;
  Blocks& blocks_;
  RowScratch<T>& scratch_;
};

/// A BlockFactor with its level schedule, for a team of many lanes.
struct ScheduledFactor {
  BlockFactor& numbers;
  const Schedule& schedule;

  PLIANT_SHARED bool is_wide() const { return numbers.is_wide(); }

  PLIANT_SHARED FactorStatus factor(const auto& team, const BlockMatrix& matrix, FactorScratch& scratch) {
    return numbers.with_blocks(scratch, [&](auto& blocks, auto& rows) {
      return LevelLdlt(numbers.structure(), schedule, blocks, rows).factor(team, matrix);
    });
  }

  PLIANT_SHARED void solve(const auto& team, Vectors& x, FactorScratch& scratch) {
    numbers.with_blocks(scratch, [&](auto& blocks, auto& rows) {
      LevelLdlt(numbers.structure(), schedule, blocks, rows).solve(team, x);
    });
  }
};

}  // namespace pliant::core
