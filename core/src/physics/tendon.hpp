#pragma once

// A tendon of length L through its eyelets: max(T, 0) · L under a tension, or ½ k max(L − L₀, 0)² under a length.

#include "model/model.hpp"
#include "physics/segment.hpp"
#include "physics/sink.hpp"

namespace pliant::core {

PLIANT_SHARED inline double length_of(const Model& model, const Tendon& tendon, const Vectors& x) {
  double length = 0;
  for (int i = tendon.eyelets.first + 1; i < tendon.eyelets.end(); ++i) {
    length += norm(x[model.eyelets[i]] - x[model.eyelets[i - 1]]);
  }
  return length;
}

PLIANT_SHARED inline double tension_of(const Model& model, const Tendon& tendon, const Array<double>& channels,
                                       const Vectors& x) {
  const double command = channels[tendon.command];
  if (tendon.stiffness == 0) return max(command, 0.0);
  return tendon.stiffness * max(length_of(model, tendon, x) - (tendon.length - command), 0.0);
}

/// Adds the derivatives of tension · L, and returns L.
template <class Target>
PLIANT_SHARED double add_pull(const Model& model, const Tendon& tendon, double tension, const Vectors& x,
                              Target& sink) {
  double length = 0;
  for (int i = tendon.eyelets.first + 1; i < tendon.eyelets.end(); ++i) {
    const int tail = model.eyelets[i - 1];
    const int head = model.eyelets[i];
    const LineSegment<double> segment(x[head] - x[tail]);
    length += segment.length;
    add_between(sink, tail, head, tension * segment.direction, tension * segment.hessian());
  }
  return length;
}

/// A taut length-controlled tendon's Hessian also has the dense term k ∇L ∇Lᵀ, which the solver keeps apart.
template <class Target>
PLIANT_SHARED void add_tendon(const Model& model, const Tendon& tendon, const Array<double>& channels, const Vectors& x,
                              Target& sink) {
  const double tension = tension_of(model, tendon, channels, x);
  const double length = add_pull(model, tendon, tension, x, sink);
  sink.energy(tendon.stiffness == 0 ? tension * (length - tendon.length) : 0.5 * square(tension) / tendon.stiffness);
}

}  // namespace pliant::core
