#pragma once

// What each block of a launch does: it takes environments from a queue, and runs the core's step on each in turn.
//
// Beyond what BlockTeam needs, `Lanes` has block(), nanoseconds() and the atomic claim(counter).

#include "cuda/launch.hpp"
#include "cuda/report.hpp"
#include "cuda/team.hpp"
#include "cuda/workspace_plan.hpp"
#include "solver/step.hpp"
#include "sparse/level_ldlt.hpp"

namespace pliant::cuda {

/// A block's shared memory holds its Workspace's pointers, and then its team's board.
template <class Lanes>
constexpr std::size_t shared_bytes(int lanes) {
  return sizeof(core::Workspace) + BlockTeam<Lanes>::board_size(lanes) * sizeof(double);
}

/// Steps until the goal is reached, the time is up, or the step needs the host or has no answer.
template <class Team, class IsLate>
PLIANT_SHARED void run_job(const Team& team, const Job& job, core::Workspace& work, const IsLate& is_late) {
  const Environment& environment = *job.environment;
  core::State& state = *environment.state;
  const core::Context<Team> context{team, *environment.model, *environment.topology, state, work};
  core::ScheduledFactor factor{*environment.factor, *environment.schedule};
  core::Outcome outcome;
  do {
    outcome = core::attempt_substep(context, factor);
  } while (team.once(
      [&] { return outcome.is_done() && (is_within_step(state) || (state.counters.steps < job.goal && !is_late())); }));
  team.once([&] { write_report(outcome, state, job.report); });
}

template <class Lanes>
PLIANT_SHARED void run_block(const Lanes& lanes, const Launch& launch, std::byte* shared) {
  const BlockTeam<Lanes> team(lanes, reinterpret_cast<double*>(shared + sizeof(core::Workspace)));
  std::byte* scratch = launch.scratch + lanes.block() * launch.scratch_per_block;
  const std::int64_t deadline = lanes.nanoseconds() + launch.nanoseconds;
  const auto is_late = [&] { return lanes.nanoseconds() >= deadline; };

  // The first job is the block's own, so that even the shortest launch gets somewhere.
  for (int turn = lanes.block(); turn < launch.job_count;) {
    const Job& job = launch.jobs[turn];
    run_job(team, job, job.environment->workspace->lay_out(team, shared, scratch), is_late);
    turn = team.once([&] { return is_late() ? launch.job_count : lanes.claim(launch.next_job); });
  }
}

}  // namespace pliant::cuda
