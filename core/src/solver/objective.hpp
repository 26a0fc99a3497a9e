#pragma once

// The incremental potential that a step minimises, divided by h² so that its gradient is a force:
//
//     ½ (m / h²) |u|² − load · u + Σ terms,     u = x − xₙ

#include "assembly/gradient.hpp"
#include "model/affine_body.hpp"
#include "solver/workspace.hpp"

namespace pliant::core {

/// Finds the displacement and the active set of an iterate's positions.
template <class Team>
PLIANT_STAGE Evaluation locate(const Context<Team>& context, Iterate& iterate) {
  add(context.team, iterate.displacement, iterate.positions, -1, context.state.positions);
  return {&iterate, find_active_set(context.team, context.model, context.state.near, iterate)};
}

/// Also lets the terms work out all that their rows share. That holds until the next call.
template <class Team>
PLIANT_STAGE Evaluation prepare(const Context<Team>& context, Iterate& iterate, const Lagged& lagged = {}) {
  Step step = context.step(locate(context, iterate));
  step.active.lagged = lagged;
  for_each_mesh_term(context.model, [&](const auto& term) { term.prepare(context.team, step); });
  prepare_coupling_terms(context.team, step);
  return {&iterate, step.active};
}

/// Finds the energy and the gradient of what has been prepared, but leaves that on the carried nodes.
template <class Team>
PLIANT_STAGE void sum_terms(const Context<Team>& context, Evaluation& now) {
  const Team& team = context.team;
  const Workspace& work = context.work;
  const Step step = context.step(now);
  Iterate& iterate = *now.at;
  now.energy = team.sum(2 * context.model.point_count(), [&](int i) {
    const double u = coordinates(iterate.displacement)[i];
    const double inertial = coordinates(work.inertia)[i] * u;
    const double load = coordinates(work.load)[i];
    coordinates(iterate.gradient)[i] = inertial - load;
    return (0.5 * inertial - load) * u;
  });
  now.energy += add_mesh_gradient(context.assembly(), step, iterate.gradient, [](const auto& term) { return term; });
  for_each_coupling_term(
      step, [&](const auto& term) { now.energy += add_gradient(context.assembly(), term, step, iterate.gradient); });
}

/// Lagged terms have the coefficients of these positions, or those given.
template <class Team>
PLIANT_SHARED Evaluation evaluate(const Context<Team>& context, Iterate& iterate, const Lagged& lagged = {}) {
  Evaluation result = prepare(context, iterate, lagged);
  sum_terms(context, result);
  restrict_to_anchors(context.team, context.model, iterate.gradient);
  return result;
}

/// A change of the objective below this may be rounding.
template <class Team>
PLIANT_SHARED double energy_noise(const Context<Team>& context, double energy) {
  return 4e-15 * context.topology.energy_scale + 1e-10 * abs(energy) + context.topology.single.energy;
}

// The part of the lagged terms, with the coefficients of the step's active set.

PLIANT_STAGE double lagged_energy(const auto& team, const Step& step) {
  double energy = 0;
  for_each_coupling_term(step, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::is_lagged) energy += energy_of(team, term, step);
  });
  return energy;
}

/// Fixes those coefficients at the last evaluation, and returns the energy there.
PLIANT_STAGE double freeze_lagged_terms(const auto& team, const Step& step) {
  for_each_coupling_term(step, [&](const auto& term) { term.freeze(team, step); });
  return lagged_energy(team, step);
}

PLIANT_STAGE double lagged_slope(const auto& team, const Step& step, const Vectors& move) {
  double slope = 0;
  for_each_coupling_term(step, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::is_lagged) slope += slope_along(team, term, step, move);
  });
  return slope;
}

}  // namespace pliant::core
