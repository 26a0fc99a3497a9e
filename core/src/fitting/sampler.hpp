#pragma once

// What a run gives at the times of its samples, and the adjoint of that.

#include "fitting/experiment.hpp"
#include "pliant/gradient.hpp"

namespace pliant::fitting {

class Sampler {
 public:
  /// Its arguments must outlive it.
  Sampler(const std::vector<Observable>& observables, const Run& run, const Layout& layout);

  /// How many the samples need.
  [[nodiscard]] int steps() const { return steps_; }
  /// Takes those steps. For each observable, its value after each of them; nothing for one that is not sampled.
  [[nodiscard]] Columns record(Simulation& simulation) const;
  /// A value for each sample.
  [[nodiscard]] Vector sample(const Columns& traces) const;
  /// For the derivatives of the sum of those values, each times its factor.
  [[nodiscard]] Seeds seeds(const Vector& factors) const;

 private:
  /// Calls `add(step − 1, weight)` for the steps that a sample is interpolated from.
  template <class Add>
  void interpolate(const Sample& sample, const Add& add) const;
  [[nodiscard]] Columns blank_traces() const;

  const std::vector<Observable>& observables_;
  const Run& run_;
  const Layout& layout_;
  int steps_ = 0;
};

}  // namespace pliant::fitting
