#pragma once

// A tendon of length L through its eyelets: max(T, 0) · L under a tension, or ½ k max(L − L₀, 0)² under a length.

#include "model/model.hpp"
#include "physics/segment.hpp"
#include "physics/sink.hpp"

namespace pliant::core {

template <class T>
PLIANT_SHARED T length_of(const ModelOf<T>& model, const TendonOf<T>& tendon, const VectorsOf<T>& x) {
  T length = 0;
  for (int i = tendon.eyelets.first + 1; i < tendon.eyelets.end(); ++i) {
    length += norm(x[model.eyelets[i]] - x[model.eyelets[i - 1]]);
  }
  return length;
}

template <class T>
PLIANT_SHARED T tension_of(const ModelOf<T>& model, const TendonOf<T>& tendon, const Array<T>& channels,
                           const VectorsOf<T>& x) {
  const T command = channels[tendon.command];
  if (tendon.stiffness == 0) return max(command, T(0)) / model.depth;
  return tendon.stiffness * max(length_of(model, tendon, x) - (tendon.length - command), T(0));
}

/// Adds the derivatives of tension · L, and returns L.
template <class Target, class T>
PLIANT_SHARED T add_pull(const ModelOf<T>& model, const TendonOf<T>& tendon, T tension, const VectorsOf<T>& x,
                         Target& sink) {
  T length = 0;
  for (int i = tendon.eyelets.first + 1; i < tendon.eyelets.end(); ++i) {
    const int tail = model.eyelets[i - 1];
    const int head = model.eyelets[i];
    const LineSegment<T> segment(x[head] - x[tail]);
    length += segment.length;
    add_between(sink, tail, head, tension * segment.direction, tension * segment.hessian());
  }
  return length;
}

/// A taut length-controlled tendon's Hessian also has the dense term k ∇L ∇Lᵀ, which the solver keeps apart.
template <class Target, class T>
PLIANT_SHARED void add_tendon(const ModelOf<T>& model, const TendonOf<T>& tendon, const Array<T>& channels,
                              const VectorsOf<T>& x, Target& sink) {
  const T tension = tension_of(model, tendon, channels, x);
  const T length = add_pull(model, tendon, tension, x, sink);
  sink.energy(tendon.stiffness == 0 ? tension * (length - tendon.length) : 0.5 * square(tension) / tendon.stiffness);
}

}  // namespace pliant::core
