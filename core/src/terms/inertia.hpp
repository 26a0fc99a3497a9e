#pragma once

// Backward Euler, BDF2 and statics. With u a step's displacement and d the last one's, each has the velocity
// rate · (u − lead · d), and puts on each unit of mass the force
//
//     by_displacement · (u − lead · d) − by_velocity · (vₙ + lead · (vₙ − vₙ₋₁)) − gravity.

#include "model/model.hpp"

namespace pliant::core {

/// The vector in two neighbouring channels.
template <class T>
PLIANT_SHARED Vector2<T> vector_at(const Array<T>& channels, int channel) {
  return {channels[channel], channels[channel + 1]};
}

enum class Phase {
  still,  ///< a state is only being looked at
  first,  ///< no step has led to it, so BDF2 starts as backward Euler
  later,
};

template <class T>
struct Inertia {
  double lead = 0;
  T rate{};
  T by_displacement{};
  T by_velocity{};
  Vector2<T> gravity;

  Inertia() = default;
  PLIANT_SHARED Inertia(const ModelOf<T>& model, const Array<T>& channels, Phase phase)
      : lead(model.integrator == Integrator::bdf2 && phase == Phase::later ? 1.0 / 3 : 0),
        rate((lead > 0 ? 1.5 : 1) / model.dt),
        gravity(vector_at(channels, model.gravity)) {
    if (model.integrator == Integrator::euler) {
      by_displacement = 1 / square(model.dt);
      by_velocity = exp(-model.dt * model.damping) / model.dt;
    } else if (model.integrator == Integrator::bdf2) {
      by_displacement = rate * (rate + model.damping);
      by_velocity = rate;
    } else {
      by_displacement = model.statics.tether;
    }
    if (phase == Phase::still) by_velocity = rate = 0;
  }
};

}  // namespace pliant::core
