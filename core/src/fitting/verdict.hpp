#pragma once

// What a fit may claim: standard errors, and what the data leave open.

#include "fitting/misfit.hpp"

namespace pliant::fitting {

/// Drops from a Jacobian what is no more than the solver's noise, so that no step follows it: columns that are next to
/// nothing, and directions along which the columns cancel.
Columns without_noise(Columns jacobian);

/// Gives the result its errors, correlations and verdict.
void judge(const Problem& problem, const search::LeastSquaresSolution& solution, Result& result);

}  // namespace pliant::fitting
