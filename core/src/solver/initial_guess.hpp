#pragma once

#include "solver/iteration.hpp"

namespace pliant::core {
namespace detail {

/// Moves prescribed points to their targets, and optionally extrapolates the rest.
template <class Team>
PLIANT_STAGE Outcome predict(const Context<Team>& context, Iteration<Team>& iteration, bool extrapolates) {
  const State& state = context.state;
  Workspace& work = context.work;
  // A drive that is still blocked would cut the whole guess down to nothing.
  context.team.for_each(work.stalled.size(), [&](int d) { work.stalled[d] = state.stalled[d]; });
  extrapolates ? extrapolate(context.team, state.history, state.pace.length, work.move)
               : clear(context.team, work.move);
  Dirichlet<Team>(context).plan(state.positions, work.move);
  prolong(context.team, context.model, work.move);
  context.team.for_each(work.stalled.size(), [&](int d) { work.stalled[d] = 0; });
  return iteration.jump(state.positions, state.clearance);
}

}  // namespace detail

/// The first iterate: a prediction, or where a suspended step had got to.
template <class Team>
PLIANT_SHARED Outcome initial_guess(const Context<Team>& context, Iteration<Team>& iteration) {
  const State& state = context.state;
  if (state.suspension.active) {
    clear(context.team, context.work.move);
    context.team.for_each(context.work.stalled.size(), [&](int d) { context.work.stalled[d] = 0; });
    return iteration.jump(state.suspension.positions, state.clearance);
  }
  if (state.pace.elapsed == 1) return detail::predict(context, iteration, false);  // it is only coming to rest
  if (context.model.integrator != Integrator::statics || state.history.order == 0 ||
      context.model.statics.is_all_held()) {
    return detail::predict(context, iteration, true);
  }
  // Without inertia a free body can turn at no cost. Extrapolating that turn swells it, and the next step turns it
  // more. So a static step with one extrapolates only if that lowers the energy.
  Iteration<Team> still = iteration;
  if (const Outcome outcome = detail::predict(context, still, false); !outcome.is_done()) return outcome;
  const Outcome outcome = detail::predict(context, iteration, true);
  if (outcome.is_request() || (outcome.is_done() && iteration.now().energy <= still.now().energy)) return outcome;
  return detail::predict(context, iteration, false);
}

}  // namespace pliant::core
