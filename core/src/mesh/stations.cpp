#include "mesh/stations.hpp"

#include <algorithm>

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

/// Across a gap of more than this share of the size, any two rows of nodes make fair triangles.
constexpr double thin_share = 0.35;

auto first_after(auto& stops, double along) {
  return std::partition_point(stops.begin(), stops.end(),
                              [&](const Stations::Stop& stop) { return stop.along <= along; });
}

}  // namespace

RealVec2 point_on_arc(const RealVec2& from, const RealVec2& to, Real angle, double along) {
  if (angle == 0) return from + Real(along) * (to - from);
  return from + sin(along * angle / 2) / sin(angle / 2) * (rotation((along - 1) * angle / 2) * (to - from));
}

Stations::Stations(const Contour& graph, const std::vector<double>& angles, const SizeField& field, int most)
    : nodes(graph.nodes.begin(), graph.nodes.end()), graph_(graph), angles_(angles), field_(field), tree_(graph) {
  for (const auto& [from, to] : graph.edges) stops.push_back({{0, from}, {1, to}});
  int matched = 0;
  for (int piece = 0; count_of(nodes) <= most; ++piece) {
    for (; matched < count_of(nodes) && count_of(nodes) <= most; ++matched) add_partners(matched);
    if (piece == graph.size()) return;
    const std::vector<Stop> given = stops[piece];
    for (std::size_t i = 1; i < given.size(); ++i) {
      for (const double along : divide(piece, given[i - 1].along, given[i].along)) add({piece, along, -1});
    }
  }
}

Vec2 Stations::point_at(int piece, double along) const {
  return plain(
      point_on_arc(constant<Real>(graph_.start(piece)), constant<Real>(graph_.end(piece)), angles_[piece], along));
}

/// Equal steps of the integral of 1 / size.
std::vector<double> Stations::divide(int piece, double from, double to) const {
  constexpr int samples_per_edge = 8;
  const double length = 2 * norm(point_at(piece, 0.5) - graph_.start(piece));
  std::vector<double> samples{from};
  while (samples.back() < to) {
    heed_interruption();
    samples.push_back(samples.back() + field_.at(point_at(piece, samples.back())) / (samples_per_edge * length));
  }
  const std::size_t last = samples.size() - 1;
  const double total = static_cast<double>(last) - (samples[last] - to) / (samples[last] - samples[last - 1]);
  const int count = static_cast<int>(total / samples_per_edge + 0.6);
  std::vector<double> inner;
  for (int k = 1; k < count; ++k) {
    const double place = total * k / count;
    const auto i = static_cast<std::size_t>(place);
    inner.push_back(samples[i] + (place - floor(place)) * (samples[i + 1] - samples[i]));
  }
  return inner;
}

void Stations::add(const Origin& origin) {
  std::vector<Stop>& row = stops[origin.piece];
  row.insert(first_after(row, origin.along), {origin.along, count_of(nodes)});
  nodes.push_back(point_at(origin.piece, origin.along));
  origins.push_back(origin);
}

void Stations::add_partners(int node) {
  heed_interruption();
  const Vec2 point = nodes[node];
  const double reach = thin_share * field_.at(point);
  std::vector<int> near;
  tree_.for_each_in(bounds_around(point, reach), [&](int piece) { near.push_back(piece); });
  std::sort(near.begin(), near.end());
  for (const int piece : near) {
    double along = 0.5;
    for (int iteration = 0; iteration < (angles_[piece] == 0 ? 1 : 6); ++iteration) {
      const Vec2 tangent = point_at(piece, along + 0.5) - point_at(piece, along - 0.5);
      along = clamp(along + dot(point - point_at(piece, along), tangent) / squared_norm(tangent), 0.0, 1.0);
    }
    if (!(along > 0 && along < 1)) continue;
    const Vec2 foot = point_at(piece, along);
    const double gap = norm(foot - point);
    const auto after = first_after(stops[piece], along);
    const double to_stop = min(norm(nodes[after->node] - foot), norm(nodes[(after - 1)->node] - foot));
    if (gap < reach && to_stop > gap + 1e-4 * reach) add({piece, along, node});
  }
}

}  // namespace pliant::core
