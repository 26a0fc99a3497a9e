#pragma once

// Stress recovery by extrapolation and nodal averaging (Hinton and Campbell, 1974). An element's tensor is accurate at
// its points, but the greatest stress is mostly on the surface. So each element extrapolates to its nodes, and each
// site takes the mean of its elements. No weight depends on the shape.

#include "probes/sites.hpp"
#include "terms/elements/fields.hpp"

namespace pliant::core {

/// Collects the samples that are asked for, each once, and returns their numbers.
class RecoveryBuilder {
 public:
  explicit RecoveryBuilder(const Sites& sites);

  int at_site(int site);
  /// The tensor at the element's own point.
  int at_point(int patch);
  int count() const { return count_of(starts_) - 1; }
  Recovery finish() const { return {elements_, {starts_, terms_}}; }

 private:
  bool add_extrapolation(int patch, const Site& site);
  void add_bending(int patch, int corner);
  bool add_from_quarter(int patch, const SixNodeTriangle& whole, int node);
  void add(int patch, int part, double weight);
  int end_sample();

  const Sites& sites_;
  std::vector<int> of_site_, of_point_, slots_;  // -1 until they are asked for
  std::vector<int> elements_;
  std::vector<int> starts_{0};
  std::vector<Weighted> terms_;
};

/// Puts the elements' parts into `tensors`, and after them the samples, which it returns.
PLIANT_STAGE const PlaneTensor<double>* recover(const auto& team, const Step& step, const Recovery& recovery,
                                                bool is_stress, Array<PlaneTensor<double>>& tensors) {
  team.for_each(recovery.elements.size(), [&](int i) {
    ElementField<double>(step, recovery.elements[i]).write(is_stress, &tensors[Recovery::parts * i]);
  });
  PlaneTensor<double>* samples = tensors.data() + recovery.part_count();
  team.for_each(recovery.sample_count(), [&](int s) {
    PlaneTensor<double> sum;
    for (const Weighted& term : recovery.samples[s]) sum = sum + term.weight * tensors[term.index];
    samples[s] = sum;
  });
  return samples;
}

}  // namespace pliant::core
