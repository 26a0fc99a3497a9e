#pragma once

// The largest eigenvalues of B x = μ A x, where both are symmetric and A is positive definite.
//
// The method is LOBPCG (Knyazev, 2001). With the exact inverse of A it would be a block shift-and-invert Lanczos method
// that restarts at each step. But it needs only a rough inverse, so the factor's rounding does not reach the answer,
// and as a block method it finds every copy of a repeated eigenvalue.

#include <functional>
#include <vector>

#include "modes/matrix.hpp"

namespace pliant::core {

struct Pencil {
  const SymmetricMatrix& a;
  const SymmetricMatrix& b;
  /// Positive definite, and about the inverse of A, or of A less a multiple of B.
  std::function<void(Vectors&)> precondition;
  /// Projects onto the motions that are allowed.
  std::function<void(Vectors&)> constrain;
};

struct Eigenpair {
  double value = 0;
  Vectors vector;
};

/// In descending order. There are fewer if the space has no more, or none above `least`. Throws SolveError.
std::vector<Eigenpair> largest_eigenpairs(const Pencil& pencil, int count, double least = 0);

}  // namespace pliant::core
