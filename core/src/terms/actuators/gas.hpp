#pragma once

// An ideal gas at a constant temperature, sealed in a chamber or fed through a linear resistance.
//
// Its amount is n = p V, with p absolute. The flow over a sub-step is linear in the final p, so that n = A − B p, and
// eliminating n leaves the potential −A ln(V + B) + p₀ V of the volume alone. Flow and motion are thus solved together.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

inline constexpr double atmosphere = 101325;  ///< Pa

/// Volumes are per metre of depth.
template <class T>
struct Gas {
  /// Its internal variables, as the last sub-step left them. The first and the third count from their values as built.
  enum Variable { last_amount, last_leak, last_volume, last_supply, clock, variables };

  T built_volume = 0;  ///< 0 if there is no gas
  int supply = -1;     ///< channel; -1 if it is sealed
  int resistance = 0;  ///< channel
  int first = 0;       ///< internal variable

  /// Of the signed volume of the chamber's walls, which is −V. Its slope is the gauge pressure.
  PLIANT_SHARED Potential<T> potential(const StepOf<T>& step, T signed_volume) const {
    const Charge gas = charge(step);
    // Walls that have passed through each other enclose less than nothing. There it goes on as a parabola.
    const T room = max(gas.leak - signed_volume, 1e-6 * built_volume);
    const T beyond = room - (gas.leak - signed_volume);
    const T pressure = gas.amount / room;
    const T energy = -gas.amount * log_of_positive(room / (gas.leak + built_volume)) -
                     atmosphere * (signed_volume + built_volume) + pressure * beyond * (1 + 0.5 * beyond / room);
    return {energy, pressure * (1 + beyond / room) - atmosphere, pressure / room};
  }

  PLIANT_SHARED void commit(const StepOf<T>& step, T volume, Array<T>& next) const {
    const Charge gas = charge(step);
    next[first + last_amount] = gas.amount - atmosphere * built_volume;
    next[first + last_leak] = gas.leak;
    next[first + last_volume] = volume - built_volume;
    if (steps_passed(step) > 0) next[first + last_supply] = atmosphere + step.signal(supply);
    next[first + clock] += steps_passed(step);
  }

 private:
  struct Charge {
    T amount;  ///< A
    T leak;    ///< B
  };

  PLIANT_SHARED double steps_passed(const StepOf<T>& step) const {
    const auto& substep = step.inputs.integrator.substep;
    return max(substep.step - 1 + substep.end - plain(step.internal[first + clock]), 0.0);
  }

  /// By the θ method with exponential fitting (Liniger and Willoughby, 1970). It is exact for a rigid chamber, of
  /// second order where the filling is slow, and does not overshoot where that is fast.
  PLIANT_SHARED PLIANT_OUTLINE Charge charge(const StepOf<T>& step) const {
    if (supply < 0) return {atmosphere * built_volume, T(0)};
    const T* last = &step.internal[first];
    const Charge before{atmosphere * built_volume + last[last_amount], last[last_leak]};
    const T volume = max(built_volume + last[last_volume], 1e-6 * built_volume);
    const T pressure = before.amount / (volume + before.leak);
    // A static state that comes to rest has the flow of its last sub-step. One that is only looked at has none.
    if (steps_passed(step) == 0)
      return step.inputs.integrator.substep.end > 0 ? before : Charge{pressure * volume, T(0)};

    const T source = atmosphere + step.signal(supply);
    // A command has one value for the whole step.
    const T earlier = step.commands.has_value[supply] || last[clock] == 0 ? source : last[last_supply];
    const T leak = steps_passed(step) * step.model.dt * atmosphere / (step.signal(resistance) * step.model.depth);
    const T z = leak / volume;
    const T theta = z < 1e-3 ? 0.5 + z / 12 : 1 / (1 - exp(-min(z, T(100)))) - 1 / z;
    return {pressure * volume + leak * (theta * source + (1 - theta) * (earlier - pressure)), theta * leak};
  }
};

}  // namespace pliant::core
