#include "driver/shared_cache.hpp"

#include "driver/pattern.hpp"

namespace pliant::core {

Incidence SharedCache::incidence(const Model& model) {
  if (model.solver.is_matrix_free() || model.elements.widest > 3) return Incidence(model);  // of another kind
  const auto& [first, second, third] = model.elements.nodes;
  return Pool::share_again(incidences_.find_or({first.data(), second.data(), third.data(), model.points.body.data()},
                                               [&] { return pool_.share(Incidence(model)); }));
}

const SharedCache::Analysis& SharedCache::first_analysis(const Model& model, const Topology& topology) {
  const PointTable& points = model.points;
  Pattern pattern = pool_.share(pattern_around(model, topology, points.rest, {}));
  return analyses_.find_or({points.rest.data(), points.role.data(), points.piece.data(), pattern.links.data()}, [&] {
    FactorStructure structure = pool_.share(FactorStructure(points, pattern, points.rest));
    return Analysis{std::move(pattern), std::move(structure)};
  });
}

}  // namespace pliant::core
