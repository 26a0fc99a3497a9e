#include "solver/state.hpp"

#include "team/solo.hpp"
#include "terms/terms.hpp"

namespace pliant::core {

State::State(const Model& model, const Topology& topology)
    : Motion{.positions = model.points.rest,
             .velocities = model.points.velocity,
             .channels = Array<double>(model.signals.channel_of(model.signals.count())),
             .internal = Array<double>(model.internal_variables),
             .stalled = Flags(model.drives.size())},
      readings(model.probes.size()),
      commands{channels,
               Flags(channels.size()),
               Vectors(model.driven.size()),
               Flags(model.drives.size()),
               Vectors(model.commanded_forces),
               Flags(model.commanded_forces)},
      first_stalls(model.drives.size(), -1) {
  for (int i = 0; i < model.signals.parameters.size(); ++i) commands.values[i] = model.signals.parameters[i];

  const Vectors zeros(model.point_count());
  for (Vectors& difference : history.differences) difference = zeros;
  scale(Solo{}, history.differences[0], model.dt, velocities);
  if (model.integrator == Integrator::bdf2 || model.integrator == Integrator::adaptive) earlier_velocities = zeros;
  const bool can_touch = !topology.surface.points.empty();
  if (can_touch) near.anchor = zeros;
  if (model.solver.is_matrix_free()) return;
  if (can_touch) record.transient_stiffness = zeros;
  record.headings = Vectors(topology.rotors.size());
  record.low_rank_columns = Array<Vectors>(model.actuators.updates, zeros);
  record.low_rank_weights = Array<double>(LowRankPart::count(model));
}

void State::make_room_to_suspend() {
  const Motion& room = suspension.backup;
  const bool fits = room.positions.size() == positions.size() && room.channels.size() == channels.size() &&
                    room.earlier_velocities.size() == earlier_velocities.size() &&
                    room.internal.size() == internal.size() && room.stalled.size() == stalled.size();
  if (fits) return;
  suspension.positions = positions;
  suspension.backup = static_cast<const Motion&>(*this);
}

}  // namespace pliant::core
