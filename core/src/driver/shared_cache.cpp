#include "driver/shared_cache.hpp"

#include "assembly/topology.hpp"

namespace pliant::core {

Incidence SharedCache::incidence(const Model& model) {
  const ElementGroups& groups = model.elements.groups;
  // The key below tells only meshes of plain triangles apart.
  if (model.solver.is_matrix_free() || groups.quarters.count + groups.viscous_linear.count > 0) return Incidence(model);
  const auto& [first, second, third] = model.elements.nodes;
  return Pool::share_again(incidences_.find_or({first.data(), second.data(), third.data(), model.points.piece.data()},
                                               [&] { return pool_.share(Incidence(model)); }));
}

const SharedCache::Analysis& SharedCache::first_analysis(const Model& model, const Topology& topology) {
  const PointTable& points = model.points;
  Pattern pattern = pool_.share(pattern_around(model, topology, points.rest, {}));
  return analyses_.find_or({points.rest.data(), points.role.data(), points.piece.data(), pattern.links.data()}, [&] {
    SymbolicFactor structure = pool_.share(SymbolicFactor(points, pattern, points.rest));
    return Analysis{std::move(pattern), std::move(structure)};
  });
}

}  // namespace pliant::core
