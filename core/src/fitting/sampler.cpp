#include "fitting/sampler.hpp"

#include <algorithm>

#include "scene/limits.hpp"

namespace pliant::fitting {

// Lagrange's cubic through the four nearest steps. The start is not among them, since no signal has acted on it yet.
template <class Add>
void Sampler::interpolate(const Sample& sample, const Add& add) const {
  const double at = run_.is_timed ? core::clamp<double>(sample.x / layout_.dt, 1, core::limits::steps) : layout_.steps;
  const int below = static_cast<int>(at + 1e-6);
  if (at - below < 1e-6) return add(below - 1, 1.0);
  const int last = core::min(core::max(below + 2, 4), core::max(layout_.steps, below + 1));
  const int first = core::max(last - 3, 1);
  for (int step = first; step <= last; ++step) {
    double weight = 1;
    for (int other = first; other <= last; ++other) weight *= other == step ? 1 : (at - other) / (step - other);
    add(step - 1, weight);
  }
}

Sampler::Sampler(const std::vector<Observable>& observables, const Run& run, const Layout& layout)
    : observables_(observables), run_(run), layout_(layout) {
  for (const Sample& sample : run.samples) {
    interpolate(sample, [&](int index, double /*weight*/) { steps_ = core::max(steps_, index + 1); });
  }
}

Columns Sampler::blank_traces() const {
  Columns traces(observables_.size());
  for (const Sample& sample : run_.samples) traces[sample.observable].resize(steps_);
  return traces;
}

Columns Sampler::record(Simulation& simulation) const {
  Columns traces = blank_traces();
  for (int index = 0; index < steps_; ++index) {
    simulation.step();
    for (std::size_t k = 0; k < traces.size(); ++k) {
      if (!traces[k].empty()) traces[k][index] = simulation.probe(observables_[k].probe)[observables_[k].axis];
    }
  }
  return traces;
}

Vector Sampler::sample(const Columns& traces) const {
  Vector values;
  for (const Sample& each : run_.samples) {
    double& value = values.emplace_back();
    interpolate(each, [&](int index, double weight) { value += weight * traces[each.observable][index]; });
  }
  return values;
}

Seeds Sampler::seeds(const Vector& factors) const {
  Columns traces = blank_traces();
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const Sample& each = run_.samples[i];
    interpolate(each, [&](int index, double weight) { traces[each.observable][index] += weight * factors[i]; });
  }
  Seeds seeds;
  for (std::size_t k = 0; k < traces.size(); ++k) {
    const Observable& own = observables_[k];
    for (int index = 0; index < std::ssize(traces[k]); ++index) {
      if (traces[k][index] == 0) continue;
      Values weights = Values::Zero(own.name == own.probe ? 1 : 2);
      weights[own.axis] = traces[k][index];
      seeds.probes.push_back({index + 1, own.probe, weights});
    }
  }
  return seeds;
}

}  // namespace pliant::fitting
