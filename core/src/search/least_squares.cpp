#include "search/least_squares.hpp"

#include <algorithm>
#include <numeric>

namespace pliant::search {
namespace {

void rotate_pair(Vector& a, Vector& b, double cosine, double sine) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double first = a[i];
    a[i] = cosine * first - sine * b[i];
    b[i] = sine * first + cosine * b[i];
  }
}

/// Scales to length 1, and gives the length that it had.
double normalise(Vector& vector) {
  const double length = core::sqrt(inner(vector, vector));
  for (double& entry : vector) entry = length > 0 ? entry / length : 0;
  return length;
}

std::size_t largest_entry(const Vector& vector) {
  const auto smaller = [](double a, double b) { return core::abs(a) < core::abs(b); };
  return std::max_element(vector.begin(), vector.end(), smaller) - vector.begin();
}

double max_norm(const Vector& vector) { return vector.empty() ? 0 : core::abs(vector[largest_entry(vector)]); }

double sum_of_squares(const Vector& residuals) {
  const double sum = inner(residuals, residuals);
  return residuals.empty() || !core::is_finite(sum) ? core::infinity : sum;
}

Vector within_bounds(const LeastSquares& problem, Vector point) {
  for (std::size_t i = 0; i < problem.lower.size(); ++i) point[i] = core::max(point[i], problem.lower[i]);
  for (std::size_t i = 0; i < problem.upper.size(); ++i) point[i] = core::min(point[i], problem.upper[i]);
  return point;
}

Columns forward_differences(const LeastSquares& problem, const Vector& point, const Vector& residuals) {
  Columns columns(point.size(), Vector(residuals.size()));
  for (std::size_t i = 0; i < point.size(); ++i) {
    for (const double share : {1e-7, -1e-7}) {
      Vector beside = point;
      beside[i] += share * core::max(1.0, core::abs(point[i]));
      if (beside != within_bounds(problem, beside)) continue;
      const Vector there = problem.residuals(beside);
      if (sum_of_squares(there) == core::infinity) continue;
      for (std::size_t k = 0; k < there.size(); ++k) columns[i][k] = (there[k] - residuals[k]) / (beside[i] - point[i]);
      break;
    }
  }
  return columns;
}

/// The Jacobian without the variables that descent would push past their bounds.
Columns free_columns(const LeastSquares& problem, const LeastSquaresSolution& at) {
  Columns columns = at.jacobian;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Vector& bound = inner(columns[i], at.residuals) > 0 ? problem.lower : problem.upper;
    if (!bound.empty() && at.point[i] == bound[i]) columns[i].assign(columns[i].size(), 0);
  }
  return columns;
}

/// −(JᵀJ + damping)⁻¹ Jᵀ r
Vector damped_step(const Svd& svd, const Vector& residuals, double damping) {
  Vector step(svd.v.size());
  for (std::size_t k = 0; k < step.size(); ++k) {
    const double amount = svd.sigma[k] * inner(svd.u[k], residuals) / (core::square(svd.sigma[k]) + damping);
    for (std::size_t i = 0; i < step.size(); ++i) step[i] -= amount * svd.v[k][i];
  }
  return step;
}

/// The sum of squares after a step, if the residuals were linear.
double linear_cost(const LeastSquaresSolution& at, const Vector& step) {
  Vector residuals = at.residuals;
  for (std::size_t i = 0; i < step.size(); ++i) {
    for (std::size_t k = 0; k < residuals.size(); ++k) residuals[k] += at.jacobian[i][k] * step[i];
  }
  return sum_of_squares(residuals);
}

/// Raises the damping until a step lowers the sum, and takes it. False if no step is left that is worth taking.
bool step_downhill(const LeastSquares& problem, LeastSquaresSolution& at, double& relative_damping) {
  const Svd svd(free_columns(problem, at));
  const double scale = svd.sigma.empty() ? 0 : core::square(svd.sigma[0]);
  if (!(scale > 0 && core::is_finite(scale))) return false;
  const double cost = sum_of_squares(at.residuals);
  constexpr double least_damping = 1e-14;
  const Vector gauss_newton = damped_step(svd, at.residuals, least_damping * scale);
  if (cost - linear_cost(at, gauss_newton) <= problem.cost_tolerance * cost) return false;

  for (double reach = problem.longest_step;; relative_damping *= 2) {
    Vector step = damped_step(svd, at.residuals, relative_damping * scale);
    if (max_norm(step) > reach) continue;
    reach = max_norm(step) / 3;  // so that no trial is spent on nearly the same step again
    if (!(max_norm(step) > problem.step_tolerance)) return false;
    Vector point = at.point;
    for (std::size_t i = 0; i < step.size(); ++i) point[i] += step[i];
    point = within_bounds(problem, point);
    for (std::size_t i = 0; i < step.size(); ++i) step[i] = point[i] - at.point[i];
    const double expected = cost - linear_cost(at, step);
    Vector residuals = expected > 0 ? problem.residuals(point) : Vector();
    const double fall = cost - sum_of_squares(residuals);
    if (fall > 0) {
      const double quality = 2 * fall / expected - 1;
      relative_damping *= core::max(0.1, 1 - quality * quality * quality);
      relative_damping = core::max(relative_damping, least_damping);
      at.point = std::move(point);
      at.residuals = std::move(residuals);
      return true;
    }
  }
}

/// Gauss–Jordan elimination, so that unrelated blind directions do not come out mixed.
void separate(Columns& directions) {
  for (Vector& direction : directions) {
    const std::size_t pivot = largest_entry(direction);
    const double lead = direction[pivot];
    for (double& entry : direction) entry /= lead;
    for (Vector& other : directions) {
      const double share = &other == &direction ? 0 : other[pivot];
      for (std::size_t i = 0; i < other.size(); ++i) other[i] -= share * direction[i];
    }
  }
}

}  // namespace

double inner(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

// One-sided Jacobi (Hestenes, 1958): turn pairs of columns until all are orthogonal.
Svd::Svd(Columns matrix) : u(std::move(matrix)), v(u.size(), Vector(u.size())) {
  const std::size_t n = u.size();
  for (std::size_t i = 0; i < n; ++i) v[i][i] = 1;
  bool has_turned = true;
  for (int sweep = 0; has_turned && sweep < 30; ++sweep) {
    has_turned = false;
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = i + 1; j < n; ++j) {
        const double a = inner(u[i], u[i]), b = inner(u[j], u[j]), c = inner(u[i], u[j]);
        if (!(core::abs(c) > 1e-14 * core::sqrt(a) * core::sqrt(b))) continue;
        const double zeta = (b - a) / (2 * c);
        const double tangent = (zeta < 0 ? -1 : 1) / (core::abs(zeta) + core::sqrt(1 + zeta * zeta));
        const double cosine = 1 / core::sqrt(1 + tangent * tangent);
        rotate_pair(u[i], u[j], cosine, cosine * tangent);
        rotate_pair(v[i], v[j], cosine, cosine * tangent);
        has_turned = true;
      }
    }
  }
  for (Vector& column : u) sigma.push_back(normalise(column));
  for (std::size_t i = 0; i < n; ++i) {
    const std::size_t largest = std::max_element(sigma.begin() + static_cast<int>(i), sigma.end()) - sigma.begin();
    std::swap(sigma[i], sigma[largest]);
    std::swap(u[i], u[largest]);
    std::swap(v[i], v[largest]);
  }
}

LeastSquaresSolution levenberg_marquardt(const LeastSquares& problem, Vector start) {
  LeastSquaresSolution at;
  at.point = within_bounds(problem, std::move(start));
  at.residuals = problem.residuals(at.point);
  if (sum_of_squares(at.residuals) == core::infinity) {
    at.residuals.clear();
    return at;
  }
  for (double relative_damping = 1e-6;; ++at.iterations) {
    at.jacobian = problem.jacobian ? problem.jacobian(at.point, at.residuals)
                                   : forward_differences(problem, at.point, at.residuals);
    if (at.iterations >= problem.most_iterations) return at;
    at.converged = !step_downhill(problem, at, relative_damping);
    if (at.converged) return at;
  }
}

Uncertainty uncertainty_of(Columns jacobian, double variance, double resolution) {
  const std::size_t n = jacobian.size();
  Vector lengths;
  for (Vector& column : jacobian) {
    const double length = normalise(column);
    lengths.push_back(length > 0 ? length : 1);
  }
  const Svd svd(std::move(jacobian));
  Uncertainty result{Columns(n, Vector(n)), {}, {}};
  for (std::size_t k = 0; k < n; ++k) {
    if (svd.sigma[k] <= resolution) {
      result.blind.push_back(svd.v[k]);
      continue;
    }
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) {
        result.covariance[i][j] +=
            variance * svd.v[k][i] * svd.v[k][j] / (lengths[i] * lengths[j] * core::square(svd.sigma[k]));
      }
    }
  }
  for (std::size_t i = 0; i < n; ++i) result.errors.push_back(core::sqrt(result.covariance[i][i]));

  separate(result.blind);
  for (Vector& direction : result.blind) {
    const double own_length = lengths[largest_entry(direction)];
    const double lead = direction[largest_entry(direction)];
    for (std::size_t i = 0; i < n; ++i) {
      const bool is_moved = core::abs(direction[i]) > core::sqrt(resolution);
      direction[i] = is_moved ? direction[i] / lead * own_length / lengths[i] : 0;
      if (is_moved) result.errors[i] = core::infinity;
    }
  }
  return result;
}

}  // namespace pliant::search
