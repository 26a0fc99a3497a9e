#include "fitting/verdict.hpp"

#include <algorithm>

#include "scene/wording.hpp"

namespace pliant::fitting {
namespace {

using core::in_quotes;
using search::inner;

/// How nearly two effects on the data must be alike to count as one. It is some tens of the solver's tolerance.
constexpr double resolution = 2e-3;
/// The least effect that counts, as a share of the data's size, for a step of 1 in a coordinate.
constexpr double least_effect = 1e-5;

Columns without_faint_columns(Columns jacobian) {
  for (Vector& column : jacobian) {
    const double mean_square = inner(column, column) / static_cast<double>(column.size());
    if (mean_square < core::square(least_effect)) column.assign(column.size(), 0);
  }
  return jacobian;
}

/// How many samples in time are worth one that is independent: (1 + ρ) / (1 − ρ), where ρ is the correlation of a
/// residual with the one before. A model's own error is smooth, and would else seem to average out.
double redundancy(const Experiment& experiment, const Vector& residuals) {
  double products = 0, pairs = 0;
  auto residual = residuals.begin();
  for (const Run& run : experiment.runs) {
    std::map<int, double> last;
    for (const Sample& sample : run.samples) {
      if (run.is_timed && last.count(sample.observable) > 0) {
        products += last[sample.observable] * *residual;
        ++pairs;
      }
      last[sample.observable] = *residual++;
    }
  }
  const double rho = products / inner(residuals, residuals);
  return rho * core::sqrt(pairs) > 2 ? core::min((1 + rho) / (1 - rho), pairs) : 1;  // Less may well be chance.
}

std::string names_text(const Texts& names) { return core::list_text({names.begin(), names.end()}, "and"); }

void note_blind_directions(const Columns& blind, Result& result) {
  for (const Vector& direction : blind) {
    Texts& names = result.indistinguishable.emplace_back();
    for (std::size_t j = 0; j < direction.size(); ++j) {
      if (direction[j] != 0) names.push_back(result.estimates[j].name);
    }
    result.verdict.push_back(
        names.size() == 1
            ? "The data do not determine " + names_text(names) + ": near this value it has no effect on them."
            : "The data cannot tell " + names_text(names) +
                  " apart: other values fit just as well. Fix one of them, or add a measurement of another kind.");
  }
}

void note_weaknesses(const Problem& problem, const Vector& point, Result& result) {
  for (std::size_t i = 0; i < point.size(); ++i) {
    const Unknown& unknown = problem.unknowns[i];
    const Estimate& own = result.estimates[i];
    if (own.value == unknown.min || own.value == unknown.max) {
      result.verdict.push_back(in_quotes(own.name) + " is at the end of its range, and the data may want it beyond.");
    } else if (core::is_finite(own.error) && own.error > 0.5 * unknown.slope_at(point[i])) {
      result.verdict.push_back("The data hardly determine " + in_quotes(own.name) + ": see its error.");
    }
    for (std::size_t j = i + 1; j < point.size(); ++j) {
      if (!(core::abs(result.correlations[i][j]) > 0.99)) continue;
      result.verdict.push_back("The data can hardly tell " + names_text({own.name, result.estimates[j].name}) +
                               " apart: their correlation is " + core::number_text(result.correlations[i][j], 4) + ".");
    }
  }
}

}  // namespace

Columns without_noise(Columns jacobian) {
  jacobian = without_faint_columns(std::move(jacobian));
  for (const Vector& direction : search::Svd(search::uncertainty_of(jacobian, 1, resolution).blind).u) {
    for (std::size_t row = 0; row < jacobian[0].size(); ++row) {
      double effect = 0;
      for (std::size_t j = 0; j < jacobian.size(); ++j) effect += jacobian[j][row] * direction[j];
      for (std::size_t j = 0; j < jacobian.size(); ++j) jacobian[j][row] -= effect * direction[j];
    }
  }
  return jacobian;
}

void judge(const Problem& problem, const search::LeastSquaresSolution& solution, Result& result) {
  const Vector& residuals = solution.residuals;
  const search::Uncertainty unit = search::uncertainty_of(without_faint_columns(solution.jacobian), 1, resolution);
  const std::size_t count = solution.point.size();
  const auto freedom = static_cast<double>(std::ssize(residuals) + std::ssize(unit.blind) - std::ssize(unit.errors));
  const double variance = inner(residuals, residuals) / freedom * redundancy(problem.experiment, residuals);
  result.correlations.assign(count, Vector(count, core::not_a_number()));
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_bounded = core::is_finite(unit.errors[i]) && freedom > 0;
    const double slope = problem.unknowns[i].slope_at(solution.point[i]);
    result.estimates[i].error = is_bounded ? core::sqrt(variance) * unit.errors[i] * slope : core::infinity;
    for (std::size_t j = 0; j < count; ++j) {
      const double both = unit.errors[i] * unit.errors[j];
      if (core::is_finite(both)) result.correlations[i][j] = i == j ? 1 : unit.covariance[i][j] / both;
    }
  }
  note_blind_directions(unit.blind, result);
  if (freedom <= 0) result.verdict.emplace_back("There are too few measured values to give errors.");
  note_weaknesses(problem, solution.point, result);
  if (!result.verdict.empty()) return;
  result.verdict.push_back(count == 1 ? "The data determine " + in_quotes(result.estimates[0].name) + "."
                                      : "The data determine each parameter.");
}

}  // namespace pliant::fitting
