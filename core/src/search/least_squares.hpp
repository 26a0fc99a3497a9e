#pragma once

// Nonlinear least squares in a few variables. It knows nothing of scenes, and gives the same bits everywhere.

#include <functional>

#include "search/search.hpp"

namespace pliant::search {

/// A matrix, as its columns.
using Columns = std::vector<Vector>;

double inner(const Vector& a, const Vector& b);

/// A = U Σ Vᵀ, with the largest singular value first. A column of U is zero where its singular value is.
struct Svd {
  explicit Svd(Columns matrix);

  Columns u;
  Vector sigma;
  Columns v;
};

/// Minimise the sum of the squared residuals. Scale the variables so that 1 is a large change, as logarithms are.
struct LeastSquares {
  /// None, or any that is not finite, marks a point to step back from.
  std::function<Vector(const Vector& point)> residuals;
  /// A column for each variable. It is always asked at the last point of `residuals`. Without it: forward differences.
  std::function<Columns(const Vector& point, const Vector& residuals)> jacobian{};
  Vector lower{};  ///< for each variable, or empty
  Vector upper{};
  double longest_step = 1;        ///< of any one variable
  double step_tolerance = 1e-9;   ///< it ends when no variable would move further
  double cost_tolerance = 1e-12;  ///< or when the sum would fall by a smaller share
  int most_iterations = 200;
};

struct LeastSquaresSolution {
  Vector point;
  Vector residuals;  ///< none if the start has none
  Columns jacobian;  ///< at the point
  int iterations = 0;
  bool converged = false;
};

/// Levenberg–Marquardt, with the damping eased as by Nielsen (1999). A variable that presses on its bound is held
/// there.
LeastSquaresSolution levenberg_marquardt(const LeastSquares& problem, Vector start);

struct Uncertainty {
  Columns covariance;  ///< variance × (JᵀJ)⁻¹, without the blind directions
  Vector errors;       ///< standard errors; infinite for a variable that a blind direction moves
  /// Moves that leave the residuals as they are. Each has a 1 for its leading variable, and 0 for those it spares.
  Columns blind;
};

/// `variance` is that of a residual. A direction is blind if the columns, each scaled to length 1, cancel along it to
/// within `resolution`.
Uncertainty uncertainty_of(Columns jacobian, double variance, double resolution = 1e-6);

}  // namespace pliant::search
