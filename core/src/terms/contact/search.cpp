#include "terms/contact/search.hpp"

#include "team/solo.hpp"

namespace pliant::core {

NeighbourList neighbours_within(const Model& model, const SurfaceIndex& index, const Vectors& x, double margin) {
  if (index.points.empty()) return {};
  const Vectors still(x.size());
  BoxTree tree(model.surface.edges.size());
  NeighbourList near;
  for (int room = 4 * model.surface.edges.size(); !near.valid; heed_interruption()) {
    near.pairs = Array<Pair>(room);
    room = list_neighbours(Solo{}, {model, index, tree, x, still, margin}, near);
  }
  return near;
}

NeighbourList neighbours_of(const ActiveSet& active) {
  NeighbourList near{Array<Pair>(active.contacts.size()), active.contacts.size(), active.barrier_count};
  for (int i = 0; i < near.count; ++i) near.pairs[i] = active.contacts[i].pair;
  return near;
}

}  // namespace pliant::core
