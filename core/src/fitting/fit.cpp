#include "fitting/fit.hpp"

#include <algorithm>

#include "fitting/curves.hpp"
#include "fitting/verdict.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::fitting {
namespace {

using search::inner;
using search::LeastSquares;
using search::LeastSquaresSolution;

LeastSquares bounded(const Problem& problem) {
  LeastSquares squares;
  for (const Unknown& unknown : problem.unknowns) {
    squares.lower.push_back(unknown.coordinate_of(unknown.min));
    squares.upper.push_back(unknown.coordinate_of(unknown.max));
  }
  return squares;
}

/// Comes near cheaply, by differences. A weak spring to the start holds what these runs say little about.
LeastSquaresSolution approach(Problem& problem, const std::vector<Run>& runs, const Vector& start) {
  Misfit misfit(problem, runs);
  double stiffness = 0;
  LeastSquares squares = bounded(problem);
  squares.residuals = [&](const Vector& point) {
    Vector residuals = misfit.residuals(point);
    if (residuals.empty()) return residuals;
    stiffness = 0.02 * core::sqrt(static_cast<double>(residuals.size()));
    for (std::size_t j = 0; j < point.size(); ++j) residuals.push_back(stiffness * (point[j] - start[j]));
    return residuals;
  };
  squares.jacobian = [&](const Vector& point, const Vector& residuals) {
    problem.task.progress(problem.estimates_at(point));
    Columns columns = misfit.rough_jacobian(point, residuals);
    for (std::size_t j = 0; j < point.size(); ++j) columns[j][residuals.size() - point.size() + j] = stiffness;
    return columns;
  };
  squares.longest_step = 0.7;
  squares.step_tolerance = 3e-3;
  squares.cost_tolerance = 0.03;
  squares.most_iterations = 12;
  return levenberg_marquardt(squares, start);
}

LeastSquaresSolution converge(Problem& problem, const Vector& start) {
  Misfit misfit(problem, problem.experiment.runs);
  LeastSquares squares = bounded(problem);
  squares.residuals = [&](const Vector& point) { return misfit.residuals(point); };
  squares.jacobian = [&](const Vector& point, const Vector& residuals) {
    problem.last_failure.clear();
    problem.task.progress(problem.estimates_at(point));
    return without_noise(misfit.jacobian(point, residuals));
  };
  double samples = 0;
  for (const Run& run : problem.experiment.runs) samples += static_cast<double>(run.samples.size());
  squares.step_tolerance = 1e-5;
  squares.cost_tolerance = 0.01 / samples;  // which a step of a tenth of a standard error would gain
  squares.most_iterations = 50;
  LeastSquaresSolution solution = levenberg_marquardt(squares, start);
  if (solution.residuals.empty()) throw SolveError(problem.last_failure);
  return solution;
}

/// Weighs each observable by its own scatter, as maximum likelihood does. False if that would change little.
bool reweigh(Problem& problem, const Vector& residuals) {
  Vector counts(problem.weights.size()), scatters = counts;
  auto residual = residuals.begin();
  for (const Run& run : problem.experiment.runs) {
    for (const Sample& sample : run.samples) {
      const int k = sample.observable;
      ++counts[k];
      scatters[k] += core::square(*residual++ / (problem.weights[k] * problem.sizes[k]));
    }
  }
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] == 0) continue;
    // Few values can be met exactly, whatever their noise; and no simulation is truer than its solver.
    if (counts[k] < static_cast<double>(problem.unknowns.size() + 4)) return false;
    scatters[k] = core::max(core::sqrt(scatters[k] / counts[k]), 1e-3);
  }
  const double worst = *std::max_element(scatters.begin(), scatters.end());
  Vector weights = problem.weights;
  bool matters = false;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] > 0) weights[k] = worst / scatters[k] / problem.sizes[k];
    matters = matters || core::abs(core::log(weights[k] / problem.weights[k])) > 0.2;
  }
  if (matters) problem.weights = weights;
  return matters;
}

/// Returns where it has ended.
Vector solve(Problem& problem, Vector point, Result& result) {
  // Out of step, a long record of swings has a false minimum for each swing. Its first swing has only the true one.
  for (const std::vector<Run>& runs : growing_horizons(problem.experiment.runs, problem.weights)) {
    const LeastSquaresSolution near = approach(problem, runs, point);
    result.iterations += near.iterations;
    point = near.point;
  }
  LeastSquaresSolution solution = converge(problem, point);
  for (int pass = 0; pass < 3 && reweigh(problem, solution.residuals); ++pass) {
    result.iterations += solution.iterations;
    solution = converge(problem, solution.point);
  }
  result.iterations += solution.iterations;
  result.has_converged = solution.converged;
  solution.jacobian = Misfit(problem, problem.experiment.runs).refined(solution.point, solution.jacobian);
  result.estimates = problem.estimates_at(solution.point);
  judge(problem, solution, result);

  const auto& warn = problem.task.warn;
  if (!solution.converged) warn("the fit has not converged. Start it again from these values, or vary fewer.");
  if (!problem.last_failure.empty()) {
    warn("the fit may have stopped short, since values nearby cannot be run: " + problem.last_failure);
  }
  if (!problem.why_no_adjoint.empty()) warn("differences stood in for the adjoint: " + problem.why_no_adjoint);
  return solution.point;
}

double size_for(const Problem& problem, const Curve& curve) {
  const std::vector<Observable>& all = problem.experiment.observables;
  const auto is_it = [&](const Observable& each) { return each.name == curve.name; };
  return problem.sizes[std::find_if(all.begin(), all.end(), is_it) - all.begin()];
}

/// A fit would hide millimetres that were read as metres, by a modulus a thousand times too low.
void warn_of_scale(const Problem& problem, const std::vector<Curve>& curves) {
  for (const Curve& curve : curves) {
    const double measured = inner(curve.measured, curve.measured);
    const double ratio = core::sqrt(measured / inner(curve.simulated, curve.simulated));
    const bool is_slight =
        measured < 0.1 * static_cast<double>(curve.x.size()) * core::square(size_for(problem, curve));
    if (is_slight || !(ratio > 100 && core::is_finite(ratio))) continue;
    problem.task.warn(curve.file + ": " + core::in_quotes(curve.name) + " is " + core::count_text(core::floor(ratio)) +
                      " times as large as in the scene. Does its heading lack a unit? A bare number is SI.");
    return;
  }
}

void sum_up(const Problem& problem, Result& result) {
  double count = 0, in_si = 0, in_sizes = 0, worst_share = 0.5;
  const Curve* worst = nullptr;
  result.rms_unit = result.curves[0].unit;
  for (const Curve& curve : result.curves) {
    const auto samples = static_cast<double>(curve.x.size());
    const double share = curve.rms / size_for(problem, curve);
    count += samples;
    in_si += samples * core::square(curve.rms);
    in_sizes += samples * core::square(share);
    if (curve.unit != result.rms_unit) result.rms_unit = "%";
    if (share > worst_share) worst = &curve;
    worst_share = core::max(worst_share, share);
  }
  result.rms = core::sqrt((result.rms_unit == "%" ? in_sizes : in_si) / count);
  if (worst == nullptr) return;
  problem.task.warn(worst->file + ": the simulation does not follow " + core::in_quotes(worst->name) +
                    ": it misses by " + core::count_text(core::floor(100 * worst_share)) +
                    " % of what the data vary by. Check the column's sign, zero and unit, and the zero of t.");
}

}  // namespace

Result fit(const Scene& scene, const Task& task) {
  Problem problem(scene, task);
  Vector point;
  for (const Unknown& unknown : problem.unknowns) point.push_back(unknown.coordinate_of(unknown.start));
  Result result{scene};
  Texts warnings;
  result.curves = curves_at(problem, point, warnings);
  warn_of_scale(problem, result.curves);
  if (!point.empty()) {
    point = solve(problem, point, result);
    warnings.clear();
    result.curves = curves_at(problem, point, warnings);
  }
  for (const std::string& warning : warnings) task.warn(warning);
  for (std::size_t j = 0; j < point.size(); ++j) {
    const Unknown& unknown = problem.unknowns[j];
    if (unknown.file < 0) result.scene.set_parameter(unknown.parameter, unknown.value_at(point[j]));
  }
  result.used_adjoint = problem.used_adjoint;
  sum_up(problem, result);
  return result;
}

std::vector<Curve> measured_curves(const Scene& scene, const Task& task) { return curves_of(Experiment(scene, task)); }

}  // namespace pliant::fitting
