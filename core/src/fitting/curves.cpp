#include "fitting/curves.hpp"

#include <algorithm>

#include "fitting/sampler.hpp"
#include "scene/units.hpp"
#include "scene/wording.hpp"
#include "search/space.hpp"

namespace pliant::fitting {
namespace {

struct Outcome {
  double dt = 0;
  Columns traces;
  Vector samples;
  Texts warnings;
};

Outcome outcome_of(const Problem& problem, const Run& run, const Vector& point) try {
  const std::vector<Observable>& observables = problem.experiment.observables;
  Simulation simulation(problem.scene_at(run, point));
  const Sampler sampler(observables, run, simulation.layout());
  Outcome outcome{simulation.layout().dt, sampler.record(simulation)};
  outcome.samples = sampler.sample(outcome.traces);
  if (!core::is_finite(search::inner(outcome.samples, outcome.samples))) {
    throw SolveError("a probe's reading is not a finite number.");
  }
  for (std::size_t k = 0; k < observables.size(); ++k) {
    if (outcome.traces[k].empty()) continue;
    for (const std::string& warning : simulation.probe_warnings(observables[k].probe))
      outcome.warnings.push_back(warning);
  }
  if (simulation.statistics().unconverged_steps > 0) {
    outcome.warnings.emplace_back("some steps ran out of iterations, so the fit may be inaccurate.");
  }
  if (!run.is_timed) outcome.traces.clear();
  return outcome;
} catch (const InputError& error) {
  throw InputError(run.place + ": " + error.what());
} catch (const SolveError& error) {
  throw SolveError(run.place + ": " + error.what());
}

Curve blank_curve(const Experiment& experiment, const Run& run, const Observable& observable) {
  const Experiment::File& file = experiment.files[run.file];
  Curve curve{file.name, "", observable.name, observable.unit, file.x_name, file.x_unit};
  for (const std::string& name : run.is_timed ? file.changing : Texts()) {
    const std::string& unit = search::parameter_named(experiment.layout, name).unit;
    const double value = run.settings.at(name);
    curve.settings += (curve.settings.empty() ? "" : ", ") + name + " = " +
                      (unit.empty() ? core::number_text(value) : core::with_unit(value, unit));
  }
  return curve;
}

void add_trace(Curve& curve, const Vector& trace, double dt) {
  curve.trace = trace;
  for (int step = 1; step <= std::ssize(trace); ++step) curve.times.push_back(step * dt);
}

/// A run in time has curves of its own, and the other runs of a file share theirs. There may be no outcomes.
std::vector<Curve> gather(const Experiment& experiment, const std::vector<Outcome>& outcomes) {
  std::vector<Curve> curves;
  std::map<int, std::size_t> curve_of;  // by observable
  for (std::size_t r = 0; r < experiment.runs.size(); ++r) {
    const Run& run = experiment.runs[r];
    if (run.is_timed || (r > 0 && experiment.runs[r - 1].file != run.file)) curve_of.clear();
    for (std::size_t i = 0; i < run.samples.size(); ++i) {
      const Sample& sample = run.samples[i];
      const auto [entry, is_new] = curve_of.try_emplace(sample.observable, curves.size());
      if (is_new) curves.push_back(blank_curve(experiment, run, experiment.observables[sample.observable]));
      Curve& curve = curves[entry->second];
      curve.x.push_back(sample.x);
      curve.measured.push_back(sample.value);
      if (outcomes.empty()) continue;
      curve.simulated.push_back(outcomes[r].samples[i]);
      curve.rms += core::square(outcomes[r].samples[i] - sample.value);
      if (is_new && run.is_timed) add_trace(curve, outcomes[r].traces[sample.observable], outcomes[r].dt);
    }
  }
  for (Curve& curve : curves) curve.rms = core::sqrt(curve.rms / static_cast<double>(curve.x.size()));
  return curves;
}

}  // namespace

std::vector<Curve> curves_of(const Experiment& experiment) { return gather(experiment, {}); }

std::vector<Curve> curves_at(const Problem& problem, const Vector& point, Texts& warnings) {
  const std::vector<Run>& runs = problem.experiment.runs;
  std::vector<Outcome> outcomes(runs.size());
  problem.task.for_each(static_cast<int>(runs.size()),
                        [&](int r) { outcomes[r] = outcome_of(problem, runs[r], point); });
  // One run's are enough, since the others' differ mostly in their figures.
  for (const Outcome& outcome : outcomes) {
    if (warnings.empty()) warnings = outcome.warnings;
  }
  warnings.erase(std::unique(warnings.begin(), warnings.end()), warnings.end());
  return gather(problem.experiment, outcomes);
}

}  // namespace pliant::fitting
