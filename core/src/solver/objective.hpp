#pragma once

// The function that a step minimises, divided by h² so that its gradient is a force:
//
//     ½ (m / h²) |u|² − load · u + elasticity + actuators + barriers + friction,     u = x − xₙ

#include "contact/narrow_phase.hpp"
#include "physics/actuators.hpp"
#include "physics/rigid.hpp"
#include "solver/solids.hpp"

namespace pliant::core {

/// An Iterate and its scalars, of which each lane has a copy.
struct Evaluation {
  Iterate* at = nullptr;
  double energy = 0;           ///< without friction, which depends on whose contacts it is measured by
  double clearance = 0;        ///< no element is thinner than this
  double strongest_force = 0;  ///< of any element on a corner
  Contacts contacts;
  Contacts frictions;  ///< whose forces and frames friction has: the contacts, unless it lags behind them

  [[nodiscard]] PLIANT_SHARED Contacts lagged_frictions() const {
    return frictions.first == contacts.first ? Contacts{} : frictions;
  }
};

/// Finds the displacement and the contacts of an iterate's positions.
template <class Team>
PLIANT_STAGE Evaluation locate(const Context<Team>& context, Iterate& iterate) {
  const NearPairs& near = context.state.near;
  add(context.team, iterate.displacement, iterate.positions, -1, context.state.positions);
  const int count = context.team.collect(near.count, iterate.contacts, [&](int i, const auto& emit) {
    find_contact(context.model, near.pairs[i], iterate.positions, emit);
  });
  const Contacts contacts{iterate.contacts.data(), iterate.contacts.data() + count};
  return {.at = &iterate, .contacts = contacts, .frictions = contacts};
}

/// Finds the energy and the gradient too, but leaves that on the carried nodes.
template <class Team>
PLIANT_STAGE Evaluation evaluate_ungathered(const Context<Team>& context, Iterate& iterate, Contacts lagged = {}) {
  const Team& team = context.team;
  const Model& model = context.model;
  const Workspace& work = context.work;
  Evaluation result = locate(context, iterate);
  if (lagged.first != nullptr) result.frictions = lagged;

  const ElasticSummary elastic =
      model.elements.is_general()
          ? evaluate_solids(context, iterate.positions)
          : evaluate_elements(team, model, context.elements(), iterate.positions, context.work.elements);
  result.energy = elastic.energy;
  result.clearance = elastic.clearance;
  result.strongest_force = elastic.strongest_force;

  result.energy += team.sum(2 * model.point_count(), [&](int i) {
    const double u = coordinates(iterate.displacement)[i];
    const double inertial = coordinates(work.inertia)[i] * u;
    const double load = coordinates(work.load)[i];
    coordinates(iterate.gradient)[i] = inertial - load;
    return (0.5 * inertial - load) * u;
  });
  team.for_each(model.node_count, [&](int node) {
    Vec2 total = iterate.gradient[node];
    for (const int corner : context.topology.corners[node]) total += work.elements.corners[corner];
    iterate.gradient[node] = total;
  });

  result.energy += team.once([&] {
    GradientSink sink(iterate.gradient);
    add_actuators(model, work.channels, iterate.positions, sink);
    for (const Contact& contact : result.contacts) add_barrier(contact, sink);
    for (const Contact& contact : result.frictions) {
      add_friction(contact, contact.friction(iterate.displacement, sticking_slip(model)), sink);
    }
    return sink.total_energy;
  });
  return result;
}

/// Friction has the forces and frames of these positions, or those given.
template <class Team>
PLIANT_SHARED Evaluation evaluate(const Context<Team>& context, Iterate& iterate, Contacts lagged = {}) {
  const Evaluation result = evaluate_ungathered(context, iterate, lagged);
  restrict_to_anchors(context.team, context.model, iterate.gradient);
  return result;
}

/// Friction's energy at `where`, and its slope along `move`, with the forces and frames of `frames`.
template <class Team>
PLIANT_STAGE Potential<double> friction_along(const Context<Team>& context, Contacts frames, const Iterate& where,
                                              const Vectors& move) {
  return context.team.once([&] {
    Potential<double> total{};
    for (const Contact& contact : frames) {
      const Potential<double> friction = contact.friction(where.displacement, sticking_slip(context.model));
      total.value += friction.value;
      total.slope += friction.slope * contact.slip(move);
    }
    return total;
  });
}

}  // namespace pliant::core
