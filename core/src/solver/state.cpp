#include "solver/state.hpp"

#include "team/solo.hpp"
#include "terms/terms.hpp"

namespace pliant::core {

State::State(const Model& model, const Topology& topology)
    : positions(model.points.rest),
      velocities(model.points.velocity),
      channels(model.signals.channel_of(model.signals.count())),
      readings(model.probes.size()),
      internal(model.internal_variables),
      commands{channels,
               Flags(channels.size()),
               Vectors(model.driven.size()),
               Flags(model.drives.size()),
               Vectors(model.commanded_forces),
               Flags(model.commanded_forces)},
      stalled(model.drives.size()) {
  for (int i = 0; i < model.signals.parameters.size(); ++i) commands.values[i] = model.signals.parameters[i];

  const Vectors zeros(model.point_count());
  for (Vectors& difference : history.differences) difference = zeros;
  scale(Solo{}, history.differences[0], model.dt, velocities);
  if (model.integrator == Integrator::bdf2) earlier_velocities = zeros;
  const bool can_touch = !topology.surface.points.empty();
  if (can_touch) near.anchor = zeros;
  if (model.solver.is_matrix_free()) return;
  if (can_touch) record.transient_stiffness = zeros;
  record.headings = Vectors(topology.rotors.size());
  record.low_rank_columns = Array<Vectors>(LowRankPart::count(model), zeros);
  record.low_rank_weights = Array<double>(LowRankPart::count(model));
}

void State::make_room_to_suspend() {
  if (suspension.positions.empty()) suspension.positions = Vectors(positions.size());
}

}  // namespace pliant::core
