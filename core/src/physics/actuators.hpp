#pragma once

#include "physics/joint.hpp"
#include "physics/spring.hpp"
#include "physics/syringe.hpp"
#include "physics/tendon.hpp"

namespace pliant::core {

/// Every actuator whose force depends on the positions. Each names the same Hessian blocks whatever its command,
/// since the sparsity pattern is read off from here. Forces and magnets are constant loads within a step.
template <class Target, class T>
PLIANT_SHARED void add_actuators(const ModelOf<T>& model, const Array<T>& channels, const VectorsOf<T>& x,
                                 Target& sink) {
  for (const Chamber& chamber : model.chambers) add_pressure(model, chamber, channels, x, sink);
  for (const TendonOf<T>& tendon : model.tendons) add_tendon(model, tendon, channels, x, sink);
  for (const SpringOf<T>& spring : model.springs) add_spring(spring, channels, x, sink);
  for (const SyringeOf<T>& syringe : model.syringes) add_syringe(model, syringe, channels, x, sink);
  for (const JointOf<T>& joint : model.joints) add_joint(model, joint, channels, x, sink);
}

}  // namespace pliant::core
