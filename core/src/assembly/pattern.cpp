#include "assembly/topology.hpp"

#include <algorithm>
#include <utility>

#include "assembly/reduction.hpp"
#include "terms/contact/search.hpp"

namespace pliant::core {
namespace {

/// How far ahead the pattern looks, in skins. Further means fewer analyses, but a denser factor.
constexpr double foresight = 2;

}  // namespace

Pattern pattern_around(const Model& model, const Topology& topology, const Vectors& positions,
                       const Array<Edge>& kept) {
  std::vector<Edge> extra(kept.begin(), kept.end());
  extra.insert(extra.end(), topology.extra_links.begin(), topology.extra_links.end());
  const auto link = [&](int a, int b) {
    reduce(model, topology, a, b, {}, [&](int p, int q, const Mat2& /*part*/) {
      if (p != q && model.points.role[q] == Role::free) extra.push_back({p, q});
    });
  };
  // Not the state's near pairs: after a long trial move those may be nearly all pairs, and the factor would be dense.
  for (const double skins : {1.0, foresight}) {
    const NeighbourList near = neighbours_within(model, topology.surface, positions, skins * topology.surface.skin);
    for (const Pair& pair : Span<Pair>{near.pairs.begin(), near.pairs.begin() + near.count}) {
      if (skins > 1 && pair.kind == PairKind::guard)
        continue;  // at this range every stretch of boundary is near itself
      link(pair.point, pair.a);
      link(pair.point, pair.b);
      link(pair.a, pair.b);
    }
  }

  sort_unique(extra);
  heed_interruption();
  std::vector<Edge> links(topology.links.begin(), topology.links.end());
  std::set_difference(extra.begin(), extra.end(), topology.links.begin(), topology.links.end(),
                      std::back_inserter(links));
  return {model.point_count(), std::move(links)};
}

}  // namespace pliant::core
