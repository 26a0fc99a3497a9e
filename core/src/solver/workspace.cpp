#include "solver/workspace.hpp"

namespace pliant::core {

Workspace::Workspace(const Model& model)
    : InputsOf(model),
      stalled(model.drives.size()),
      elements(model),
      matrix{Array<Mat2>(model.point_count())},
      factor(model.solver.is_matrix_free() ? 0 : model.point_count()),
      tree(model.surface.edges.size()),
      covered(model.surface.edges.size()) {
  const Vectors zeros(model.point_count());
  inertia = direction = bend = move = spare = grips = zeros;
  for (Iterate& iterate : iterates) iterate = {zeros, zeros, zeros};
  if (model.solver.is_matrix_free()) {
    const Array<Dense<6>> blocks(model.pieces.size());
    jacobi = {matrix.diagonal, blocks, blocks, Array<IslandModes>(model.islands.count)};
    return;
  }
  side_hessians = Array<Mat2>(Stencil::side_count(model.elements.widest) * model.elements.count());
  last_lag = Array<int>(model.point_count());
  dense_direction = zeros;
  for (int i = 0; i < remembered_steps; ++i) position_changes[i] = gradient_changes[i] = zeros;
}

void Workspace::fit(const State& state) {
  const int room = state.near.pairs.size();
  if (iterates[0].contacts.size() < room) iterates[0].contacts = iterates[1].contacts = Array<Contact>(room);
  if (!jacobi.mesh_diagonal.empty()) return;
  if (lags.size() < room) {
    lagged = Array<Contact>(room);
    lags = Array<Lag>(room);
  }
  if (matrix.links.size() < state.pattern.links.size()) matrix.links = Array<Mat2>(state.pattern.links.size());
}

}  // namespace pliant::core
