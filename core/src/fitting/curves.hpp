#pragma once

#include "fitting/misfit.hpp"

namespace pliant::fitting {

/// The data, with nothing simulated.
std::vector<Curve> curves_of(const Experiment& experiment);

/// Runs the scene beside them. A failure is thrown with its file and row. `warnings` takes those of the probes.
std::vector<Curve> curves_at(const Problem& problem, const Vector& point, Texts& warnings);

}  // namespace pliant::fitting
