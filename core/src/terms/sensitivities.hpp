#pragma once

#include "math/adjoints.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// Adds the derivatives of weights · (the gradient of the mesh's terms) by their coefficients, which would make too
/// long a tape. `step` must have been prepared, and `taped` is the same step on the tape. The adjoints of its iterate
/// are spoilt.
void pull_to_mesh(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Tape& tape, Adjoints& adjoints);
/// The same for the Viscosity terms alone, which spoils nothing.
void pull_to_viscosity(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Tape& tape,
                       Adjoints& adjoints);

}  // namespace pliant::core
