#pragma once

// Backward Euler, BDF2 with steps of any length, and statics. With u a sub-step's displacement and d the last one's,
// each has the velocity rate · (u − lead · d), and puts on each unit of mass the force
//
//     by_displacement · (u − lead · d) − by_velocity · (vₙ + lead · (vₙ − vₙ₋₁)) − gravity.

#include "model/model.hpp"

namespace pliant::core {

/// The vector in two neighbouring channels.
template <class T>
PLIANT_SHARED Vector2<T> vector_at(const Array<T>& channels, int channel) {
  return {channels[channel], channels[channel + 1]};
}

/// The part of a step that one minimisation covers.
struct Substep {
  double step = 0;          ///< counted from 1; 0 is the start
  double end = 0;           ///< as a share of that step; 0 if a state is only being looked at
  double length = 1;        ///< in steps
  double ratio = 0;         ///< of that to the last one's, for BDF2; with 0 it is of first order
  double share = 1;         ///< of what was left of the step
  double tether = 0;        ///< in a static scene
  bool is_still = false;    ///< no time passes: it is only a look, or it brings the start to rest
  bool adds_speed = false;  ///< a static step's velocity is the sum over its sub-steps, and this is not the first
};

template <class T>
struct Inertia {
  Substep substep;
  T h{};
  double lead = 0;
  T rate{};
  T by_displacement{};
  T by_velocity{};
  Vector2<T> gravity;

  Inertia() = default;
  PLIANT_SHARED Inertia(const ModelOf<T>& model, const Array<T>& channels, const Substep& part)
      : substep(part),
        h(part.length * model.dt),
        lead(square(part.ratio) / (1 + 2 * part.ratio)),
        rate((1 + 2 * part.ratio) / (1 + part.ratio) / h),
        gravity(vector_at(channels, model.gravity)) {
    if (model.integrator == Integrator::euler) {
      by_displacement = 1 / square(h);
      by_velocity = exp(-h * model.damping) / h;
    } else if (model.integrator == Integrator::statics) {
      by_displacement = part.tether;
      rate = 1 / model.dt;
    } else {
      by_displacement = rate * (rate + model.damping);
      by_velocity = rate;
    }
    if (part.is_still) by_velocity = rate = 0;
  }
};

}  // namespace pliant::core
