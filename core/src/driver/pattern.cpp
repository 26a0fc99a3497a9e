#include "driver/pattern.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"
#include "physics/actuators.hpp"
#include "solver/reduction.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

/// How far ahead the pattern looks, in skins. Further means fewer analyses, but a denser factor.
constexpr double foresight = 2;

}  // namespace

std::vector<Pair> pairs_within(const Model& model, const SurfaceIndex& surface, const Vectors& positions,
                               double margin) {
  if (surface.points.empty()) return {};
  const Vectors still(positions.size());
  const BroadPhase broad_phase(model, surface, positions, still, margin);
  BoxTree tree(model.surface.edges.size());
  Array<Pair> pairs(4 * model.surface.edges.size());
  const int count = broad_phase.collect(Solo{}, tree, pairs);
  if (count > pairs.size()) {
    pairs = Array<Pair>(count);
    broad_phase.collect(Solo{}, tree, pairs);
  }
  heed_interruption();
  return {pairs.begin(), pairs.begin() + count};
}

Pattern pattern_around(const Model& model, const Topology& topology, const Vectors& positions,
                       const Array<Edge>& kept) {
  const auto by_ends = [](const Edge& p, const Edge& q) { return std::pair(p.a, p.b) < std::pair(q.a, q.b); };
  std::vector<Edge> extra(kept.begin(), kept.end());
  const auto place = [&](int a, int b, const Mat2&) {
    if (a != b && model.points.role[a] == Role::free && model.points.role[b] == Role::free) {
      extra.push_back({min(a, b), max(a, b)});
    }
  };
  ReducingSink<decltype(place)> sink{{}, model, topology, place};
  const auto link = [&](const Pair& pair) {
    sink.hessian(pair.point, pair.a, {});
    sink.hessian(pair.point, pair.b, {});
    sink.hessian(pair.a, pair.b, {});
  };

  for (const int i : topology.constrained_links) sink.hessian(topology.links[i].a, topology.links[i].b, {});
  add_actuators(model, Array<double>(model.signals.channel_of(model.signals.count())), positions, sink);
  // Not the state's near pairs: after a long trial move those may be nearly all pairs, and the factor would be dense.
  for (const Pair& pair : pairs_within(model, topology.surface, positions, topology.surface.skin)) link(pair);
  for (const Pair& pair : pairs_within(model, topology.surface, positions, foresight * topology.surface.skin)) {
    if (pair.kind != PairKind::guard) link(pair);  // at this range every stretch of boundary is near itself
  }

  std::sort(extra.begin(), extra.end(), by_ends);
  const auto same = [](const Edge& p, const Edge& q) { return p.a == q.a && p.b == q.b; };
  extra.erase(std::unique(extra.begin(), extra.end(), same), extra.end());
  heed_interruption();
  std::vector<Edge> links(topology.links.begin(), topology.links.end());
  std::set_difference(extra.begin(), extra.end(), topology.links.begin(), topology.links.end(),
                      std::back_inserter(links), by_ends);
  return {model.point_count(), std::move(links)};
}

}  // namespace pliant::core
