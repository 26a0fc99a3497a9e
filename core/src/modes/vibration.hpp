#pragma once

// K φ = ω² M φ, as M φ = μ (K + σ M) φ with a shift σ that makes the right side positive definite.

#include <vector>

#include "modes/eigensolver.hpp"
#include "modes/linearisation.hpp"

namespace pliant::core {

class Vibration {
 public:
  /// With the scene's mass, and either its tangent or a stiffness without stress. Throws SolveError.
  Vibration(const Linearisation& scene, SymmetricMatrix stiffness, bool is_tangent);

  /// The least ω², ascending, with shapes of unit mass. It is negative for an unstable mode, and exactly 0 for one that
  /// nothing resists.
  std::vector<Eigenpair> lowest(int count);

  /// About how far the scene is yet to swing, m.
  double amplitude();

  const SymmetricMatrix& stiffness() const { return stiffness_; }
  /// The inverse of another matrix with the same shift, if that has one.
  std::optional<MatrixInverse> shifted_inverse(const SymmetricMatrix& matrix) const;
  MatrixInverse& inverse() { return *inverse_; }

 private:
  bool is_unresisted(const Vectors& shape, double value) const;

  const Linearisation& scene_;
  SymmetricMatrix stiffness_;
  bool is_tangent_;
  double shift_;
  std::optional<MatrixInverse> inverse_;
};

}  // namespace pliant::core
