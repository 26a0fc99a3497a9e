#include "solver/workspace.hpp"

namespace pliant::core {

Workspace::Workspace(const Model& model, const Topology& topology)
    : InputsOf(model),
      stalled(model.drives.size()),
      next_internal(model.internal_variables),
      terms(model),
      slots(topology),
      matrix{Array<Mat2>(model.point_count())},
      factor(model.solver.is_matrix_free() ? 0 : model.point_count()) {
  const Vectors zeros(model.point_count());
  direction = correction = move = spare = zeros;
  for (Iterate& iterate : iterates) iterate = {zeros, zeros, zeros};
  if (model.solver.is_matrix_free()) {
    const Array<Dense<6>> blocks(model.pieces.size());
    jacobi = {matrix.diagonal, blocks, blocks, Array<Dense<3>>(model.islands.of_point.size()),
              Array<IslandModes>(model.islands.count)};
    return;
  }
  low_rank_direction = zeros;
  for (int i = 0; i < remembered_steps; ++i) position_changes[i] = gradient_changes[i] = zeros;
}

void Workspace::fit(const State& state) {
  for (Iterate& iterate : iterates) iterate.fit(state.near);
  if (!jacobi.steady_diagonal.empty()) return;
  terms.make_room_to_lag(state.near);
  if (matrix.links.size() < state.pattern.links.size()) matrix.links = Array<Mat2>(state.pattern.links.size());
}

}  // namespace pliant::core
