#pragma once

// Energy and work. All but the kinetic and the strain energy are read from the Ledger.

#include "probes/stored_energy.hpp"

namespace pliant::core {

struct Energy {
  /// In the order of the Key's words. The first four make up the whole.
  enum Part { kinetic, elastic, gravitational, dissipated, numerical, whole };

  Part part = whole;
  int body = -1;

  static ProbeType type();
  static Energy read(ProbeReader& reader);

  template <class T>
  PLIANT_STAGE Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    const Ledger& ledger = end.model.ledger;
    const auto has = [&](Part wanted) { return part == wanted || part == whole; };
    const auto entry = [&](Ledger::Entry which) { return end.accounts[ledger.first + which]; };
    const Range nodes = body < 0 ? Range{0, end.model.node_count} : end.model.bodies[body].nodes;
    T energy = 0;
    if (has(kinetic)) energy += kinetic_energy(team, end, nodes) + (body < 0 ? entry(Ledger::entrained) : T(0));
    if (has(elastic)) energy += strain_energy(team, end, nodes) + (body < 0 ? entry(Ledger::stored) : T(0));
    for (int b = 0; b < end.model.bodies.size() && has(gravitational); ++b) {
      if (body < 0 || b == body) energy += end.accounts[ledger.weights + b];
    }
    if (has(dissipated)) energy += entry(Ledger::lost);
    if (has(dissipated) || part == numerical) energy += entry(Ledger::integrated);
    return {energy};
  }
};

struct WorkDone {
  Range sources;  ///< in Ledger::works

  static ProbeType type();
  static WorkDone read(ProbeReader& reader);

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& /*team*/, const StepEndOf<T>& end) const {
    T work = 0;
    for (int i = sources.first; i < sources.end(); ++i) work += end.accounts[end.model.ledger.works + i];
    return {work};
  }
};

/// Makes room for the accounts, once the actuators and the drives are known.
void open_ledger(ModelOf<Real>& model);

}  // namespace pliant::core
