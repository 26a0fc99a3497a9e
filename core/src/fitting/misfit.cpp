#include "fitting/misfit.hpp"

#include <algorithm>

#include "fitting/sampler.hpp"

namespace pliant::fitting {
namespace {

using search::inner;

/// Long enough to step over the small jumps that a new choice of sub-steps makes.
constexpr double difference_step = 3e-3;

/// The root mean square about each observable's mean, pooled by unit. A steady reading has a tenth of its value.
Vector sizes_of(const Experiment& experiment) {
  const std::vector<Observable>& observables = experiment.observables;
  Vector counts(observables.size()), sums = counts, squares = counts;
  for (const Run& run : experiment.runs) {
    for (const Sample& sample : run.samples) {
      ++counts[sample.observable];
      sums[sample.observable] += sample.value;
      squares[sample.observable] += core::square(sample.value);
    }
  }
  Vector sizes;
  for (const Observable& own : observables) {
    double count = 0, spread = 0;
    for (std::size_t k = 0; k < observables.size(); ++k) {
      if (counts[k] == 0 || observables[k].unit != own.unit) continue;
      count += counts[k];
      spread += core::max(squares[k] - core::square(sums[k]) / counts[k], 0.01 * squares[k]);
    }
    sizes.push_back(spread > 0 ? core::sqrt(spread / count) : 1);
  }
  return sizes;
}

Columns orthonormal_basis(Columns vectors) {
  const search::Svd svd(std::move(vectors));
  Columns basis;
  for (std::size_t k = 0; k < svd.u.size() && svd.sigma[k] > 1e-9 * svd.sigma[0]; ++k) basis.push_back(svd.u[k]);
  return basis;
}

/// One backward pass for each vector of the basis.
std::vector<Gradient> backward_passes(const Problem& problem, const Run& run, const Vector& point,
                                      const Columns& basis) {
  Rollout rollout(problem.scene_at(run, point));
  const Sampler sampler(problem.experiment.observables, run, rollout.simulation().layout());
  for (int step = 0; step < sampler.steps(); ++step) rollout.step();
  std::vector<Gradient> gradients;
  for (Vector factors : basis) {
    for (std::size_t i = 0; i < factors.size(); ++i) factors[i] *= problem.weights[run.samples[i].observable];
    Gradient gradient = rollout.gradient(sampler.seeds(factors));
    gradients.push_back({0, std::move(gradient.parameters), std::move(gradient.refused)});
  }
  return gradients;
}

/// One run may refuse a parameter that it does not feel, so only a refusal by all of them counts.
void require_derivative(const Unknown& unknown, const std::vector<std::vector<Gradient>>& passes) {
  std::string refusal;
  for (const std::vector<Gradient>& own : passes) {
    for (const Gradient& gradient : own) {
      if (gradient.parameters.count(unknown.parameter) > 0) return;
      refusal = gradient.refused.at(unknown.parameter);
    }
  }
  if (!refusal.empty()) throw InputError(refusal + " So it cannot be fitted.");
}

}  // namespace

Problem::Problem(const Scene& scene, const Task& given)
    : task(given),
      experiment(scene, task),
      unknowns(unknowns_of(experiment, task.varied)),
      sizes(sizes_of(experiment)) {
  for (const double size : sizes) weights.push_back(1 / size);
}

Scene Problem::scene_at(const Run& run, const Vector& point) const {
  Scene scene = experiment.scene_of(run);
  for (std::size_t j = 0; j < unknowns.size(); ++j) {
    if (unknowns[j].acts_on(run)) scene.set_parameter(unknowns[j].parameter, unknowns[j].value_at(point[j]));
  }
  return scene;
}

std::vector<Estimate> Problem::estimates_at(const Vector& point) const {
  std::vector<Estimate> estimates;
  for (std::size_t j = 0; j < unknowns.size(); ++j) {
    estimates.push_back({unknowns[j].name, unknowns[j].unit, unknowns[j].start, unknowns[j].value_at(point[j])});
  }
  return estimates;
}

Misfit::Misfit(Problem& problem, const std::vector<Run>& runs) : problem_(problem), runs_(runs), offsets_{0} {
  for (const Run& run : runs) offsets_.push_back(offsets_.back() + static_cast<int>(run.samples.size()));
}

Vector Misfit::run_residuals(int run, const Vector& point) const {
  const std::vector<Sample>& samples = runs_[run].samples;
  Simulation simulation(problem_.scene_at(runs_[run], point));
  const Sampler sampler(problem_.experiment.observables, runs_[run], simulation.layout());
  Vector values = sampler.sample(sampler.record(simulation));
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = problem_.weights[samples[i].observable] * (values[i] - samples[i].value);
    if (!core::is_finite(values[i])) throw SolveError("a probe's reading is not a finite number.");
  }
  return values;
}

Vector Misfit::part(const Vector& whole, int run) const {
  return {whole.begin() + offsets_[run], whole.begin() + offsets_[run + 1]};
}

bool Misfit::is_brief(int run) const {
  const auto acts = [&](const Unknown& unknown) { return unknown.acts_on(runs_[run]); };
  return std::ssize(runs_[run].samples) <= std::count_if(problem_.unknowns.begin(), problem_.unknowns.end(), acts);
}

Vector Misfit::residuals(const Vector& point) {
  Vector all(offsets_.back());
  try {
    problem_.task.for_each(static_cast<int>(runs_.size()), [&](int run) {
      const Vector own = run_residuals(run, point);
      std::copy(own.begin(), own.end(), all.begin() + offsets_[run]);
    });
  } catch (const Error& error) {
    problem_.last_failure = error.what();
    return {};
  }
  return all;
}

Columns Misfit::differences(const Vector& point, const Vector& residuals, bool skips_brief_runs) {
  const int count = static_cast<int>(point.size());
  Columns columns(count, Vector(residuals.size()));
  problem_.task.for_each(static_cast<int>(runs_.size()) * count, [&](int job) {
    const int run = job / count, j = job % count;
    const Unknown& unknown = problem_.unknowns[j];
    if (!unknown.acts_on(runs_[run]) || (skips_brief_runs && is_brief(run))) return;
    const double room_above = unknown.coordinate_of(unknown.max) - point[j];
    const double room_below = point[j] - unknown.coordinate_of(unknown.min);
    const double step = core::min(difference_step, core::max(room_above, room_below));
    for (const double move : {step, -step}) {
      if (move > room_above || -move > room_below) continue;
      Vector beside = point;
      beside[j] += move;
      try {
        int row = offsets_[run];
        for (const double there : run_residuals(run, beside)) {
          columns[j][row] = (there - residuals[row]) / move;
          ++row;
        }
        return;
      } catch (const Error&) {  // The scene may end on this side, as it does for nu at 0.5.
      }
    }
  });
  return columns;
}

Columns Misfit::rough_jacobian(const Vector& point, const Vector& residuals) {
  return differences(point, residuals, /*skips_brief_runs=*/false);
}

Columns Misfit::jacobian(const Vector& point, const Vector& residuals) {
  if (!problem_.why_no_adjoint.empty()) return rough_jacobian(point, residuals);
  std::vector<Columns> bases;
  for (int run = 0; run < std::ssize(runs_); ++run) {
    const std::size_t rows = runs_[run].samples.size();
    Columns& basis = bases.emplace_back(is_brief(run) ? Columns(rows, Vector(rows)) : Columns());
    for (std::size_t i = 0; i < basis.size(); ++i) basis[i][i] = 1;
    if (basis.empty()) basis = orthonormal_basis({part(residuals, run)});
  }
  Columns columns = differences(point, residuals, /*skips_brief_runs=*/true);
  correct(point, bases, /*projects=*/false, columns);
  return problem_.why_no_adjoint.empty() ? columns : rough_jacobian(point, residuals);
}

Columns Misfit::refined(const Vector& point, Columns jacobian) {
  std::vector<Columns> bases(runs_.size());
  for (int run = 0; run < std::ssize(runs_) && problem_.why_no_adjoint.empty(); ++run) {
    Columns own;
    for (std::size_t j = 0; j < point.size() && !is_brief(run); ++j) {
      if (problem_.unknowns[j].acts_on(runs_[run])) own.push_back(part(jacobian[j], run));
    }
    bases[run] = orthonormal_basis(own);
  }
  correct(point, bases, /*projects=*/true, jacobian);
  return jacobian;
}

void Misfit::correct(const Vector& point, const std::vector<Columns>& bases, bool projects, Columns& jacobian) {
  std::vector<std::vector<Gradient>> passes(runs_.size());
  try {
    problem_.task.for_each(static_cast<int>(runs_.size()), [&](int run) {
      if (!bases[run].empty()) passes[run] = backward_passes(problem_, runs_[run], point, bases[run]);
    });
  } catch (const Error& error) {
    problem_.why_no_adjoint = error.what();
    return;
  }
  for (std::size_t j = 0; j < point.size(); ++j) {
    const Unknown& unknown = problem_.unknowns[j];
    require_derivative(unknown, passes);
    for (int run = 0; run < std::ssize(runs_); ++run) {
      if (!unknown.acts_on(runs_[run]) || passes[run].empty()) continue;
      problem_.used_adjoint = true;
      const auto rows = jacobian[j].begin() + offsets_[run];
      if (projects) std::fill_n(rows, runs_[run].samples.size(), 0);
      const Vector before = part(jacobian[j], run);
      for (std::size_t k = 0; k < passes[run].size(); ++k) {
        const Vector& q = bases[run][k];
        const double exact = passes[run][k].parameters[unknown.parameter] * unknown.slope_at(point[j]);
        const double lack = exact - inner(q, before);
        for (int i = 0; i < std::ssize(q); ++i) rows[i] += lack * q[i];
      }
    }
  }
}

}  // namespace pliant::fitting
