#include "terms/contact/surface_index.hpp"

#include <algorithm>

namespace pliant::core {

SurfaceIndex::SurfaceIndex(const Model& model) : leads(model.surface.edges.size()) {
  const Array<Edge>& edges = model.surface.edges;
  edges_at = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (int e = 0; e < edges.size(); ++e) {
      add(edges[e].a, e);
      add(edges[e].b, e);
    }
  });

  std::vector<int> touching;
  std::vector<bool> seen(model.point_count());
  std::vector<double> lengths;
  for (int e = 0; e < edges.size(); ++e) {
    lengths.push_back(norm(model.points.rest[edges[e].b] - model.points.rest[edges[e].a]));
    if (seen[edges[e].a]) continue;
    seen[edges[e].a] = true;
    leads[e] = 1;
    touching.push_back(edges[e].a);
  }
  for (const Collider& collider : model.colliders) touching.push_back(collider.point);
  const bool can_touch = !model.colliders.empty() || model.contact.bodies != BodyContact::off;
  if (can_touch) points = std::move(touching);

  if (lengths.empty()) return;
  const auto median = lengths.begin() + edges.size() / 2;
  std::nth_element(lengths.begin(), median, lengths.end());
  skin = 0.6 * *median;
}

}  // namespace pliant::core
