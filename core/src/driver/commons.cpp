#include "driver/commons.hpp"

#include "driver/pattern.hpp"

namespace pliant::core {

const Commons::Analysis& Commons::first_analysis(const Model& model, const Topology& topology) {
  const PointTable& points = model.points;
  Pattern pattern = pool_.share(pattern_around(model, topology, points.rest, {}));

  std::unique_lock all(mutex_);
  Entry& entry = analyses_[{points.rest.data(), points.role.data(), points.piece.data(), pattern.links.data()}];
  all.unlock();

  const std::lock_guard one(entry.mutex);
  if (!entry.analysis) {
    FactorStructure structure = pool_.share(FactorStructure(points, pattern, points.rest));
    entry.analysis = {std::move(pattern), std::move(structure)};
  }
  return *entry.analysis;
}

}  // namespace pliant::core
