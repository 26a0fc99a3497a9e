#include "solver/workspace.hpp"

namespace pliant::core {

Workspace::Workspace(const Model& model)
    : channels(model.signals.channel_of(model.signals.count())),
      active(model),
      stalled(model.drives.size()),
      elements(model.elements.count()),
      side_hessians(3 * model.elements.count()),
      matrix{Array<Mat2>(model.point_count())},
      tree(model.surface.edges.size()),
      covered(model.surface.edges.size()) {
  const Vectors zeros(model.point_count());
  inertia = load = targets = direction = bend = move = spare = grips = length_gradient = zeros;
  for (Iterate& iterate : iterates) iterate = {zeros, zeros, zeros};
  for (int i = 0; i < remembered_steps; ++i) position_changes[i] = gradient_changes[i] = zeros;
}

void Workspace::fit(const State& state) {
  const int room = state.near.pairs.size();
  if (lags.size() < room) {
    iterates[0].contacts = iterates[1].contacts = lagged = Array<Contact>(room);
    lags = Array<Lag>(room);
  }
  if (matrix.links.size() < state.pattern.links.size()) matrix.links = Array<Mat2>(state.pattern.links.size());
}

}  // namespace pliant::core
