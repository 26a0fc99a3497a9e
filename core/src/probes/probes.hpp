#pragma once

#include "probes/kinds.hpp"

namespace pliant::core {

/// One of the probes that an actuator has.
struct ActuatorProbe {
  static constexpr int kind = -1;

  int number = 0;
  int which = 0;
};

PLIANT_SHARED inline ProbeNeeds needs_of(const Model& model) {
  ProbeNeeds needs = ProbeNeeds::motion;
  for (const Probe& probe : model.probes) needs = max(needs, probe.needs);
  return needs;
}

template <class Team, class T>
PLIANT_SHARED Vector2<T> read_probe(const Team& team, const StepEndOf<T>& end, const Probe& probe) {
  Vector2<T> reading;
  if (probe.kind == ActuatorProbe::kind) {
    const auto own = probe.as<ActuatorProbe>();
    end.model.actuators.with(own.number, [&](const auto& actuator) {
      if constexpr (requires { actuator.probe(team, end, 0); }) reading = actuator.probe(team, end, own.which);
    });
  } else {
    ProbeKinds::with(probe.kind, [&]<class Kind>(Kind) { reading = probe.as<Kind>().measure(team, end); });
  }
  return probe.is_per_depth ? end.model.depth * reading : reading;
}

}  // namespace pliant::core
