#pragma once

// What the default integrator asks of a sub-step: a small local error, and no gain of energy.

#include "solver/iteration.hpp"

namespace pliant::core {

namespace detail {

/// BDF2's local error is a multiple of h³ x‴. This is h² x‴ at a coordinate, from the last three velocities.
template <class Team>
PLIANT_SHARED auto jolts(const Context<Team>& context, const Iterate& final, const Pace& pace) {
  const State& state = context.state;
  const double ratio = pace.last_length > 0 ? pace.length / pace.last_length : 0;
  return [&state, &final, law = context.work.integrator, ratio](int i) {
    const double before = coordinates(state.velocities)[i];
    const double velocity =
        law.rate * (coordinates(final.displacement)[i] - law.lead * coordinates(state.history.differences[0])[i]);
    return (velocity - before) - ratio * (before - coordinates(state.earlier_velocities)[i]);
  };
}

/// The error in the positions, as a share of each body's size. A vibration too fast for `dt` to show is left to die
/// away unless it is large, so the tolerance grows as the sub-steps shorten.
template <class Team>
PLIANT_STAGE double position_error(const Context<Team>& context, const Iterate& final, const Pace& pace) {
  const auto jolt = jolts(context, final, pace);
  const double squared = context.team.sum(2 * context.model.point_count(), [&, jolt](int i) {
    return coordinates(context.topology.error_weights)[i] * square(jolt(i));
  });
  const double leniency = min(1 / pace.length, 16.0);
  return context.work.integrator.h * sqrt(squared) / (context.model.solver.step_error * leniency);
}

/// The free bodies that move, or have. One that only lies there is no part of a crowd.
template <class Team>
PLIANT_STAGE double count_movers(const Context<Team>& context) {
  const Array<FreeBody>& bodies = context.topology.free_bodies;
  if (bodies.size() < 2) return 1;
  const auto moves = [&](int b) -> double {
    const int node = bodies[b].nodes.first;
    const double way = squared_norm(context.state.positions[node] - context.model.points.rest[node]);
    return max(4 * way, squared_norm(100 * context.model.dt * context.state.velocities[node])) > square(bodies[b].size);
  };
  return max(context.team.sum(bodies.size(), moves), 1.0);
}

/// The error in the velocity of each free body's centre, as a share of its speed. An impact decides where a body flies,
/// however stiff and so however brief it is.
template <class Team>
PLIANT_STAGE double momentum_error(const Context<Team>& context, const Iterate& final, const Pace& pace) {
  const Model& model = context.model;
  const Array<FreeBody>& bodies = context.topology.free_bodies;
  const auto jolt = jolts(context, final, pace);
  const double strictness = sqrt(2e-5 / model.solver.step_error);
  double squared = 0;
  for (const FreeBody& body : bodies) {
    const auto mean = [&](const auto& value) {
      return vector_sum(context.team, body.nodes.count,
                        [&](int i) { return model.points.mass[body.nodes.first + i] * value(body.nodes.first + i); }) /
             body.mass;
    };
    const Vec2 change = mean([&](int node) { return Vec2{jolt(2 * node), jolt(2 * node + 1)}; });
    // Too slow to show in a step, or to move it at all in a sub-step.
    const double crawl = body.size * (1e-3 / model.dt + 1e-6 / context.work.integrator.h);
    if (strictness * norm(change) < 0.1 * crawl) continue;
    const double speed = norm(mean([&](int node) { return context.state.velocities[node]; }));
    squared += squared_norm(change) / square(crawl + 0.03 * speed);
  }
  return strictness * sqrt(squared);
}

/// Whether nothing but fixed loads can have done work in the sub-step.
template <class Team>
PLIANT_SHARED bool is_passive(const Context<Team>& context, const Iterate& final) {
  const Array<double>& channels = context.work.channels;
  const Array<int>& driven = context.model.driven;
  const int named = context.model.signals.named_channels();
  if (any_term(context.model, [](const auto& term) { return term.is_powered(); })) return false;
  return context.state.commands.grabs[0].node < 0 && !context.team.any(channels.size() - named, [&](int i) {
    return channels[named + i] != context.state.channels[named + i];
  }) && !context.team.any(driven.size(), [&](int i) { return !(final.displacement[driven[i]] == Vec2{}); });
}

}  // namespace detail

/// In tolerances. Each part is a root mean square over the bodies. In a crowd some impact is always under way, and no
/// one body's path can be foretold, so it is followed less closely. So is a step that has taken thousands of sub-steps.
template <class Team>
PLIANT_SHARED double local_error(const Context<Team>& context, const Iterate& final, const Pace& pace) {
  const double movers = detail::count_movers(context);
  const double crowd = max(movers / least_crowd, 1.0);
  const double toil = crowd * max(pace.taken / 4096.0, 1.0);
  return max(detail::position_error(context, final, pace),
             detail::momentum_error(context, final, pace) / sqrt(movers)) /
         (square(crowd * toil) * toil);
}

/// BDF2 may gain energy, as in an impact that is too brief to resolve. This enters a sub-step in the budget, and
/// returns false if it is overdrawn.
template <class Team>
PLIANT_STAGE bool is_within_budget(const Context<Team>& context, const Evaluation& final, EnergyBudget& budget) {
  if (!detail::is_passive(context, *final.at)) {
    budget = {};
    return true;
  }
  const State& state = context.state;
  const Workspace& work = context.work;
  const Inertia<double> law = work.integrator;
  const double coasting = law.by_velocity / law.by_displacement;
  const double* u = coordinates(final.at->displacement);
  const double* last = coordinates(state.history.differences[0]);
  const double* inertia = coordinates(work.inertia);
  const double* load = coordinates(work.load);
  const auto sum = [&](const auto& term) { return context.team.sum(2 * context.model.point_count(), term); };

  double kinetic = 0.5 * square(law.rate) / law.by_displacement * sum([&, law](int i) {
                     return coordinates(context.topology.mobility)[i] * inertia[i] * square(u[i] - law.lead * last[i]);
                   });
  double stored = final.energy - sum([&](int i) { return (0.5 * inertia[i] * u[i] - load[i]) * u[i]; });
  for_each_term(context.model, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::is_inertial) {
      const Step step = context.step(final);
      if (term.rows(step) == 0) return;
      kinetic += term.kinetic_energy(context.team, step, [&](int node) { return step.velocity(node); });
      stored -= energy_of(context.team, term, step);
    }
  });
  const double work_done = sum([&, law, coasting](int i) {
    const double velocity = coordinates(state.velocities)[i];
    const double gain = velocity - coordinates(state.earlier_velocities)[i];
    return (load[i] - inertia[i] * (coasting * velocity + law.lead * (last[i] + coasting * gain))) * u[i];
  });

  const double energy = kinetic + stored;
  budget.liveliest = max(kinetic, 0.999 * budget.liveliest);
  const double noise = 1e-5 * budget.liveliest + energy_noise(context, stored);
  const double ceiling = budget.ceiling + work_done;
  // The energy of a sound run wavers too, so only most of a loss is final.
  budget.ceiling = clamp(ceiling, law.lead > 0 ? -infinity : energy, energy + 0.02 * budget.liveliest);
  if (ceiling == infinity) budget.ceiling = energy;
  return law.lead == 0 || energy <= ceiling + noise;
}

}  // namespace pliant::core
