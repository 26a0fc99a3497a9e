#include "driver/shared_cache.hpp"

#include "assembly/topology.hpp"

namespace pliant::core {

Incidence SharedCache::incidence(const Model& model) {
  const ElementGroups& groups = model.elements.groups;
  if (model.solver.is_matrix_free()) return Incidence(model);
  std::vector<Range> listed{groups.linear, groups.viscous_linear, groups.quadrilaterals, groups.viscous_quadrilaterals,
                            groups.viscous_quadratic};
  for (const CornerCellOf<double>& cell : model.elements.corner_cells) listed.push_back({cell.element, 1});
  const Array<Range> rows = pool_.share(Array<Range>(std::move(listed)));
  const auto& [a, b, c, d] = model.elements.nodes;
  return Pool::share_again(incidences_.find_or(
      {a.data(), b.data(), c.data(), d.data(), groups.quadratic.data(), rows.data(), model.points.piece.data()},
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
