#include "adjoint/losses.hpp"

#include <map>
#include <string>

#include "adjoint/score.hpp"

namespace pliant::core {
namespace {

int steps_of(const Engine& run) { return static_cast<int>(run.state().counters.steps); }

void expect_step(const Engine& run, int step, int first, const std::string& what) {
  if (step >= first && step <= steps_of(run)) return;
  throw InputError(what + " are at step " + std::to_string(step) + ", which is not from " + std::to_string(first) +
                   " to " + std::to_string(steps_of(run)) + ".");
}

/// The derivative of the result by each mean.
std::vector<double> weights_of_means(const Score& score, const std::vector<double>& row,
                                     const std::vector<double>& means, double time) {
  Tape tape;
  const Tape::Recording recording(tape);
  std::vector<Real> variables(means.begin(), means.end());
  for (Real& mean : variables) mean = variable(mean);
  const Real result = score.result<Real>({row.begin(), row.end()}, variables, time);
  Adjoints adjoints(tape);
  adjoints.add(result, 1);
  adjoints.sweep(1, tape.size());
  std::vector<double> weights;
  weights.reserve(variables.size());
  for (const Real& mean : variables) weights.push_back(adjoints.of(mean));
  return weights;
}

}  // namespace

void expect_derivative(const Engine& run, int probe) {
  const std::string reason(run.scene().directory.why_no_derivative[probe]);
  if (reason.empty()) return;
  throw InputError("probe " + in_quotes(run.scene().layout.probes[probe].name) + " has no derivative, since " + reason);
}

Loss loss_of(const Simulation::Impl& run, const Checkpoints& checkpoints, std::string_view objective) {
  const Score score(run.scene(), objective);
  const int probes = run.model().probes.size();
  const std::vector<int> read_always = indices_where(probes, [&](int probe) { return score.reads(probe, true); });
  const std::vector<int> read_last =
      indices_where(probes, [&](int probe) { return score.reads(probe, true) || score.reads(probe, false); });
  for (const int probe : read_last) expect_derivative(run, probe);
  const int last = steps_of(run);
  if (last == 0) throw InputError("the run has no step yet, so an objective has nothing to score.");

  const auto row_at = [&](int step) { return score.row_of(checkpoints.channels(step), checkpoints.readings(step)); };
  const double dt = run.model().dt;
  std::vector<double> means(score.mean_count());
  for (int step = 1; step <= last && !means.empty(); ++step) score.add_terms(row_at(step), step * dt, means);
  for (double& mean : means) mean /= last;
  const double value = score.result(row_at(last), means, last * dt);
  if (!is_finite(value)) {
    throw InputError(in_quotes(objective) + " is " + number_text(value) + " in this run, and so has no derivative.");
  }

  const std::vector<double> weights = weights_of_means(score, row_at(last), means, last * dt);
  return {value, [=](AdjointStep& adjoint, int step) {
            if (step == 0 || (step < last && means.empty())) return;
            std::vector<RealVec2> read(probes);
            for (const int probe : step == last ? read_last : read_always) read[probe] = adjoint.probe(probe);
            const std::vector<Real> row = score.row_of(adjoint.channels().data(), read.data());
            Real share = step == last ? score.result(row, {means.begin(), means.end()}, adjoint.time()) : 0;
            for (int mean = 0; mean < score.mean_count(); ++mean) {
              share += weights[mean] / last * score.term(mean, row, adjoint.time());
            }
            adjoint.adjoints().add(share, 1);
          }};
}

Loss loss_of(const Simulation::Impl& run, const Seeds& seeds) {
  std::multimap<int, std::function<void(AdjointStep&)>> at_step;
  for (const Seeds::OfPositions& seed : seeds.positions) {
    const Range nodes = run.nodes_of(seed.body);
    const std::string what = "the weights of " + in_quotes(seed.body);
    expect_step(run, seed.step, 0, what);
    Simulation::Impl::check_rows(seed.weights, nodes.count, what);
    at_step.emplace(seed.step, [&seed, nodes](AdjointStep& adjoint) {
      for (int i = 0; i < nodes.count; ++i)
        adjoint.seed_position(nodes.first + i, {seed.weights(i, 0), seed.weights(i, 1)});
    });
  }
  for (const Seeds::OfProbe& seed : seeds.probes) {
    const int probe = find_named(run.summary().probes, seed.probe, "probe");
    const std::string what = "the weights of " + in_quotes(seed.probe);
    const int size = run.summary().probes[probe].size;
    expect_derivative(run, probe);
    expect_step(run, seed.step, 1, what);
    if (seed.weights.size() != size || !seed.weights.allFinite()) {
      throw InputError(what + (size == 1 ? " must be one finite number." : " must be two finite numbers, [x, y]."));
    }
    const Vec2 weights{seed.weights[0], size == 2 ? seed.weights[1] : 0};
    at_step.emplace(seed.step, [probe, weights](AdjointStep& adjoint) {
      const RealVec2 value = adjoint.probe(probe);
      adjoint.adjoints().add(value, weights);
    });
  }
  return {0, [at_step](AdjointStep& adjoint, int step) {
            const auto [first, end] = at_step.equal_range(step);
            for (auto seed = first; seed != end; ++seed) seed->second(adjoint);
          }};
}

}  // namespace pliant::core
