#pragma once

// The terms k ∇q ∇qᵀ of the Hessian that would fill the matrix: q is a stiff tendon's length, or a syringe's area.

#include "physics/syringe.hpp"
#include "solver/topology.hpp"

namespace pliant::core {

class DenseTerms {
 public:
  PLIANT_SHARED DenseTerms(const Model& model, const Topology& topology)
      : model_(model), tendons_(topology.stiff_tendons) {}

  [[nodiscard]] PLIANT_SHARED int count() const { return tendons_.size() + model_.syringes.size(); }

  /// k, or 0 while a tendon is slack.
  [[nodiscard]] PLIANT_SHARED double stiffness(int i, const Array<double>& channels, const Vectors& x) const {
    if (i >= tendons_.size()) return syringe(i).stiffness;
    return tendon(i).tension(channels, x) > 0 ? tendon(i).stiffness : 0;
  }

  /// Gives a sink ±∇q as its gradient.
  template <class Target>
  PLIANT_SHARED void add_direction(int i, const Vectors& x, Target& sink) const {
    if (i >= tendons_.size()) return add_inflation(model_, syringe(i), 1.0, x, sink);
    tendon(i).add_pull(sink, 1.0, x);
  }

 private:
  [[nodiscard]] PLIANT_SHARED const Tendon<double>& tendon(int i) const {
    return all<Tendon>(model_.actuators)[tendons_[i]];
  }
  [[nodiscard]] PLIANT_SHARED const Syringe& syringe(int i) const { return model_.syringes[i - tendons_.size()]; }

  const Model& model_;
  const Array<int>& tendons_;
};

}  // namespace pliant::core
