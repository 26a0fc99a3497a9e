#pragma once

#include "physics/syringe.hpp"

namespace pliant::core {

/// Every actuator whose force depends on the positions. Forces and magnets are constant loads within a step.
template <class Target, class T>
PLIANT_SHARED void add_actuators(const ModelOf<T>& model, const Array<T>& channels, const VectorsOf<T>& x,
                                 Target& sink) {
  for (const Chamber& chamber : model.chambers) add_pressure(model, chamber, channels, x, sink);
  for (const SyringeOf<T>& syringe : model.syringes) add_syringe(model, syringe, channels, x, sink);
  model.actuators.for_each([&](const auto& actuator) { actuator.add_to(sink, channels, x); });
}

}  // namespace pliant::core
