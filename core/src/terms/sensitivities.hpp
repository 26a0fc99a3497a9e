#pragma once

// How the forces of the mesh's terms depend on their coefficients: the part of a step's adjoint that is too large to
// keep on a tape.

#include "math/adjoints.hpp"
#include "math/dual.hpp"
#include "terms/step.hpp"

namespace pliant::core {

class MeshSensitivities {
 public:
  explicit MeshSensitivities(const Model& model);

  /// Adds the derivatives of weights · (their gradient) by all that they read but the iterate. `step` must have been
  /// prepared. `taped` is the same step on a tape, which is left as it is; its iterate must be constants.
  void pull_back(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Tape& tape, Adjoints& adjoints);

 private:
  void pull_bubbles(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Adjoints& adjoints);
  void pull_shapes(const Step& step, const StepOf<Real>& taped, Adjoints& adjoints);
  double by_constant(const Step& step, const ElementBlock& block, const LawOf<Dual>& law) const;

  Matrices<double> df_;  ///< per element: how F would change, if the weights were a move
  Array<double> work_;   ///< per element: the stress's work on that
};

}  // namespace pliant::core
