#pragma once

// The Workspace: scratch for one step. Nothing in it matters once the step has returned.

#include "contact/contact.hpp"
#include "physics/solid.hpp"
#include "solver/dense.hpp"
#include "solver/elasticity.hpp"
#include "solver/state.hpp"
#include "sparse/blocks.hpp"

namespace pliant::core {

/// Positions, and what the solver has found out about them.
struct Iterate {
  Vectors positions;
  Vectors displacement;  ///< since the step's start
  /// Zero on carried nodes. On a held point it is the force that holds it.
  Vectors gradient;
  Array<Contact> contacts;
};

/// How a lagged friction term follows the contact of the same pair.
struct Lag {
  const Contact* leader = nullptr;
  double rate = 1;
  Vec2 error;         ///< in its force, at the last update
  int previous = -1;  ///< another term at the same node
};

/// How an island resists being shifted, and turned about `origin`, and its last response.
struct IslandModes {
  Vec2 origin;
  Dense<3> stiffness;
  Vec2 shift;
  double turn = 0;
};

/// For "pncg" alone, which keeps its nodes' blocks on the matrix's diagonal.
struct JacobiScratch {
  Array<Mat2> mesh_diagonal;    ///< per point: the part of the soft elements and the inertia
  Array<Dense<6>> mesh_blocks;  ///< per piece: the same
  Array<Dense<6>> blocks;       ///< per piece
  Array<IslandModes> islands;
};

/// What is fixed for a step.
template <class T>
struct InputsOf {
  Array<T> channels;
  ActiveShapesOf<T> active;
  PastStrains<T> past;
  VectorsOf<T> load;     ///< momentum, gravity, forces and magnets: all that does not depend on the positions
  VectorsOf<T> targets;  ///< of the driven points

  explicit InputsOf(const ModelOf<T>& model)
      : channels(model.signals.channel_of(model.signals.count())),
        active(model),
        past(model),
        load(model.point_count()),
        targets(load) {}
};

/// The arrays that the scene's method does not use are empty.
struct Workspace : InputsOf<double> {
  static constexpr int remembered_steps = 6;  ///< by L-BFGS

  Vectors inertia;      ///< m / h² for each coordinate
  double rounding = 0;  ///< a few units in the last place of the positions

  Iterate iterates[2];
  Array<Contact> lagged;
  Array<Lag> lags;
  Array<int> last_lag;  ///< per point: the head of its list of terms
  Vectors direction;
  Vectors bend;  ///< the second-order part of a curved path
  Vectors move;
  Vectors spare;
  Vectors grips;  ///< per point: the friction expected, as a share of its limit; 0 if unknown
  Vectors dense_direction;
  Flags stalled;  ///< per drive
  Vectors position_changes[remembered_steps];
  Vectors gradient_changes[remembered_steps];

  ElementScratch elements;
  Array<Mat2> side_hessians;
  BlockMatrix matrix;
  FactorScratch factor;
  JacobiScratch jacobi;
  BoxTree tree;
  Array<std::uint32_t> covered;  ///< per boundary edge, for contact_length

  explicit Workspace(const Model& model);
  /// Makes room for a state's pairs and pattern.
  void fit(const State& state);
};

/// Everything that the stages of a step work on.
template <class Team>
struct Context {
  const Team& team;
  const Model& model;
  const Topology& topology;
  State& state;
  Workspace& work;

  [[nodiscard]] PLIANT_SHARED ElementView elements() const { return {model.elements, work.active}; }
};

}  // namespace pliant::core
