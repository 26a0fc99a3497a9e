#pragma once

// A syringe: chambers that share a nearly incompressible fluid, whose area A₀ is commanded. Its energy is ½ k (A −
// A₀)².

#include "physics/pressure.hpp"

namespace pliant::core {

template <class T>
PLIANT_SHARED T area_of(const ModelOf<T>& model, Range chambers, const VectorsOf<T>& x) {
  T area = 0;
  for (int c = chambers.first; c < chambers.end(); ++c) area += abs(signed_area(model, model.chambers[c], x));
  return area;
}

template <class T>
PLIANT_SHARED T pressure_of(const ModelOf<T>& model, const SyringeOf<T>& syringe, const Array<T>& channels,
                            const VectorsOf<T>& x) {
  return syringe.stiffness * (channels[syringe.area] - area_of(model, syringe.chambers, x));
}

template <class Target, class T>
PLIANT_SHARED void add_inflation(const ModelOf<T>& model, const SyringeOf<T>& syringe, T pressure,
                                 const VectorsOf<T>& x, Target& sink) {
  for (int c = syringe.chambers.first; c < syringe.chambers.end(); ++c)
    add_push(model, model.chambers[c], pressure, x, sink);
}

/// Its Hessian also has the dense term k ∇A ∇Aᵀ, which the solver keeps apart.
template <class Target, class T>
PLIANT_SHARED void add_syringe(const ModelOf<T>& model, const SyringeOf<T>& syringe, const Array<T>& channels,
                               const VectorsOf<T>& x, Target& sink) {
  const T pressure = pressure_of(model, syringe, channels, x);
  sink.energy(0.5 * square(pressure) / syringe.stiffness);
  add_inflation(model, syringe, pressure, x, sink);
}

}  // namespace pliant::core
