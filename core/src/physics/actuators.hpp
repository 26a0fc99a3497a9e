#pragma once

#include "physics/pressure.hpp"
#include "physics/spring.hpp"
#include "physics/tendon.hpp"

namespace pliant::core {

/// Every actuator whose force depends on the positions. Each names the same Hessian blocks whatever its command,
/// since the sparsity pattern is read off from here. Forces and magnets are constant loads within a step.
template <class Target>
PLIANT_SHARED void add_actuators(const Model& model, const Array<double>& channels, const Vectors& x, Target& sink) {
  for (const Chamber& chamber : model.chambers) add_pressure(model, chamber, channels, x, sink);
  for (const Tendon& tendon : model.tendons) add_tendon(model, tendon, channels, x, sink);
  for (const Spring& spring : model.springs) add_spring(spring, channels, x, sink);
}

}  // namespace pliant::core
