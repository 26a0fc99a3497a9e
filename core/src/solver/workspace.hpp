#pragma once

// The Workspace: scratch for one step. Nothing in it matters once the step has returned.

#include "assembly/slots.hpp"
#include "solver/pncg/scratch.hpp"
#include "solver/state.hpp"
#include "sparse/blocks.hpp"

namespace pliant::core {

/// The arrays that the scene's method does not use are empty.
struct Workspace : Inputs {
  static constexpr int remembered_steps = 6;  ///< by L-BFGS

  double rounding = 0;  ///< a few units in the last place of the positions
  Iterate iterates[2];
  Vectors direction;
  Vectors correction;  ///< the second-order part of a curved path
  Vectors move;
  Vectors spare;
  Vectors low_rank_direction;
  Flags stalled;  ///< per drive
  Array<double> next_internal;
  Vectors position_changes[remembered_steps];
  Vectors gradient_changes[remembered_steps];

  TermScratch terms;
  Slots slots;
  BlockMatrix matrix;
  FactorScratch factor;
  JacobiScratch jacobi;

  Workspace(const Model& model, const Topology& topology);
  /// Makes room for a state's pairs and pattern.
  void fit(const State& state);
};

/// An Iterate and its scalars, of which each lane has a copy.
struct Evaluation {
  Iterate* at = nullptr;
  ActiveSet active;
  double energy = 0;  ///< without the lagged terms, whose energy depends on whose coefficients they have
};

/// Everything that the stages of a step work on.
template <class Team>
struct Context {
  const Team& team;
  const Model& model;
  const Topology& topology;
  State& state;
  Workspace& work;

  PLIANT_SHARED Assembly<Team> assembly() const { return {team, topology, work.slots}; }
  PLIANT_SHARED Step step(const Evaluation& now) const { return step(*now.at, now.active); }
  PLIANT_SHARED Step step(const Iterate& at, const ActiveSet& active = {}) const {
    return {model,          topology.surface, state.commands,  work,
            work.terms,     state.near,       state.positions, state.history.differences[0],
            state.internal, at.positions,     at.displacement, active};
  }
};

}  // namespace pliant::core
