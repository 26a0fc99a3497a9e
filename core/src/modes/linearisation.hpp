#pragma once

// A scene's equations for small motions about some positions, under its present signals. No time passes in them, so
// viscosity, damping and drag play no part. Contacts neither open nor slip.

#include "adjoint/model_with_matrix.hpp"
#include "driver/engine.hpp"
#include "modes/matrix.hpp"

namespace pliant::core {

/// A motion is zero but at the free points, unless it is said to be whole.
class Linearisation : public ModelWithMatrix {
 public:
  /// The engine must outlive it.
  Linearisation(const Engine& engine, const Vectors& positions);

  const SymbolicFactor& structure() const { return factor_.structure(); }
  const Vectors& positions() const { return state_.positions; }
  /// The engine's, of all points.
  const Vectors& present_positions() const { return present_.positions; }
  bool has_contact() const { return now_.active.contacts.size() > 0; }

  /// The tangent stiffness: the exact Hessian of all terms.
  const SymmetricMatrix& stiffness() const { return *stiffness_; }
  const SymmetricMatrix& mass() const { return *mass_; }
  /// The forces that are out of balance once the held points have gone where the engine has them.
  const Vectors& residual() const { return residual_; }
  /// The engine's, of the free points.
  Vectors velocities() const;

  /// The geometric stiffness: the part of the tangent that is in proportion to the forces. They are taken to first
  /// order after this whole motion, and the geometry is not changed by it.
  SymmetricMatrix stress_stiffness(const Vectors& motion) const;
  /// Whether any element then carries more than rounding.
  bool is_stressed(const Vectors& motion) const;

  /// Clears all of a motion or a force that is not an unknown.
  void constrain(Vectors& v) const;
  /// With the nodes that rigid pieces carry.
  Vectors whole(Vectors motion) const;
  /// The same, and with the held points' way to where the engine has them.
  Vectors whole_with_holds(Vectors motion) const;

 private:
  /// Sums blocks between any points into those between the free ones.
  class Blocks;

  Step step() const { return context_.step(now_); }
  void assemble_stiffness();
  void assemble_mass();

  const State& present_;
  Evaluation now_;
  Vectors residual_;
  std::optional<SymmetricMatrix> stiffness_;
  std::optional<SymmetricMatrix> mass_;
};

}  // namespace pliant::core
