#include "solver/workspace.hpp"

namespace pliant::core {

Workspace::Workspace(const Model& model)
    : channels(model.signals.channel_of(model.signals.count())),
      active(model),
      stalled(model.drives.size()),
      corner_gradients(3 * model.elements.count()),
      thinness(model.elements.count()),
      side_hessians(3 * model.elements.count()),
      matrix{Array<Mat2>(model.point_count())},
      tree(model.surface.edges.size()),
      covered(model.surface.edges.size()) {
  const Vectors zeros(model.point_count());
  inertia = load = targets = direction = move = spare = length_gradient = zeros;
  for (Iterate& iterate : iterates) iterate = {zeros, zeros, zeros};
  for (int i = 0; i < remembered_steps; ++i) position_changes[i] = gradient_changes[i] = zeros;
}

void Workspace::fit(const State& state) {
  for (Iterate& iterate : iterates) {
    if (iterate.contacts.size() < state.near.pairs.size()) iterate.contacts = Array<Contact>(state.near.pairs.size());
  }
  if (matrix.links.size() < state.pattern.links.size()) matrix.links = Array<Mat2>(state.pattern.links.size());
}

}  // namespace pliant::core
