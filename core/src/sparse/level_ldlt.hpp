#pragma once

// Parallel LDLᵀ by level scheduling (Anderson and Saad, 1989) on the elimination tree, and triangular solves in rounds
// of short runs. Each entry gathers its own terms, so no two lanes write to one place.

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
    for (int level = 0; level < schedule_.widths.size(); ++level) {
      const auto places = schedule_.places[level];
      const int pivots = schedule_.widths[level];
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
    // Taken once, as the compiler must assume that any store may change an Array's pointer.
    const int* order = structure_.order.data();
    const int* rows = structure_.rows.items.data();
    const Place* in_row = schedule_.in_row.items.data();
    const Block* lower = blocks_.lower.data();
    const Block* inverse_pivots = blocks_.inverse_pivots.data();
    Block* work = scratch_.work.data();
    Vec2* vector = x.data();

    for_each_run(team, schedule_.forward, [&](const Run& run) {
      const int j = run.unknown;
      const Block sum = less_terms(run.starts ? Blocks::from_vector(vector[order[j]]) : work[j], run, [&](int k) {
        const Place place = in_row[run.first + k];
        return lower[place.block] * work[place.column];
      });
      work[j] = run.ends ? Blocks::end_forward(sum) : sum;
    });
    for_each_run(team, schedule_.backward, [&](const Run& run) {
      const int j = run.unknown;
      Block sum = less_terms(run.starts ? Blocks::start_backward(inverse_pivots[j], work[j]) : work[j], run,
                             [&](int k) { return lower[run.first - k] * work[rows[run.first - k]]; });
      if (run.ends) {
        sum = Blocks::end_backward(sum);
        vector[order[j]] = Blocks::to_vector(sum);
      }
      work[j] = sum;
    });
  }

 private:
  using Blocks = FactorBlocks<T>;
  using Block = typename Blocks::Block;
  using Place = Schedule::Place;
  using Run = Schedule::Run;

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

  PLIANT_SHARED static void for_each_run(const auto& team, const Lists<Run>& rounds, const auto& body) {
    const int* starts = rounds.starts.data();
    const Run* runs = rounds.items.data();
    for (int round = 0, count = rounds.starts.size() - 1; round < count; ++round) {
      const int first = starts[round];
      team.for_each(starts[round + 1] - first, [&](int i) { body(Run(runs[first + i])); });
    }
  }

  /// A short run loads its last term again, so that no load waits behind a branch.
  PLIANT_SHARED static Block less_terms(Block sum, const Run& run, const auto& term) {
    if (run.count == 0) return sum;
    Block terms[Run::longest];
    for (int k = 0; k < Run::longest; ++k) terms[k] = term(min(k, run.count - 1));
    for (int k = 0; k < Run::longest; ++k) sum = k < run.count ? sum - terms[k] : sum;
    return sum;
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
