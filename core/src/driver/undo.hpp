#pragma once

// A step can take back its motion, but it changes the solver's caches too, and they decide the last bits of what
// follows. So a step that may be interrupted keeps a copy of them.

#include <cstddef>
#include <optional>
#include <vector>

#include "solver/workspace.hpp"
#include "sparse/factor.hpp"
#include "team/solo.hpp"

namespace pliant::core {

/// Room for those copies, which serves one step after another.
struct UndoRoom {
  std::vector<std::byte> of_any_step;
  std::vector<std::byte> of_factoring;
};

/// The factor of one step. Most steps only solve with it, so it is copied just before the first change.
class UndoableFactor {
 public:
  /// Copies nothing on a thread that cannot be interrupted.
  UndoableFactor(const Context<Solo>& context, BlockFactor& factor, UndoRoom& room);

  /// Puts the caches and the factor back as they were.
  void undo_step();

  // As BlockFactor

  void analyse(const PointTable& points, const Pattern& pattern, const Vectors& positions);
  void widen();
  bool is_wide() const { return factor_.is_wide(); }
  FactorStatus factor(const Solo& team, const BlockMatrix& matrix, FactorScratch& scratch) {
    keep_numbers();
    return factor_.factor(team, matrix, scratch);
  }
  void solve(const Solo& team, Vectors& x, FactorScratch& scratch) { factor_.solve(team, x, scratch); }

 private:
  struct Analysis {
    Pattern pattern;
    BlockFactor factor;
  };

  /// Into room that is reserved, since a step calls it.
  void keep_numbers();
  void keep_analysis();

  const Context<Solo>& context_;
  BlockFactor& factor_;
  UndoRoom& room_;
  int pair_room_;
  bool must_keep_analysis_;
  bool must_keep_numbers_;
  std::optional<Analysis> analysis_;
};

}  // namespace pliant::core
