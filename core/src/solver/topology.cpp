#include "solver/topology.hpp"

#include <algorithm>
#include <utility>

#include "physics/rigid.hpp"

namespace pliant::core {
namespace {

template <class Test>
std::vector<int> indices_where(int count, const Test& test) {
  std::vector<int> indices;
  for (int i = 0; i < count; ++i) {
    if (test(i)) indices.push_back(i);
  }
  return indices;
}

void link_elements(const Model& model, Topology& topology) {
  const int count = model.elements.count();
  const auto node_of = [&](int corner) { return model.elements.nodes[corner / count][corner % count]; };
  const auto next_of = [&](int corner) { return (corner + count) % (3 * count); };
  topology.corners = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (int corner = 0; corner < 3 * count; ++corner) add(node_of(corner), corner);
  });

  std::vector<Edge> links;
  std::vector<int> starts;
  std::vector<int> sides;
  std::vector<std::pair<int, int>> around;  // the other end, and the side
  for (int a = 0; a < model.point_count(); ++a) {
    around.clear();
    for (const int corner : topology.corners[a]) {
      const int next = next_of(corner);
      const int previous = next_of(next);
      if (node_of(next) > a) around.emplace_back(node_of(next), 2 * corner);
      if (node_of(previous) > a) around.emplace_back(node_of(previous), 2 * previous + 1);
    }
    std::sort(around.begin(), around.end());
    int last = a;
    for (const auto& [b, side] : around) {
      if (std::exchange(last, b) != b) {
        links.push_back({a, b});
        starts.push_back(static_cast<int>(sides.size()));
      }
      sides.push_back(side);
    }
  }
  starts.push_back(static_cast<int>(sides.size()));

  topology.links_at = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (int link = 0; link < static_cast<int>(links.size()); ++link) {
      add(links[link].a, link);
      add(links[link].b, link);
    }
  });
  topology.links = std::move(links);
  topology.sides = {std::move(starts), std::move(sides)};
}

void weigh_pieces(const Model& model, Topology& topology) {
  const Vectors& rest = model.points.rest;
  topology.carried_index = Array<int>(model.point_count(), -1);
  for (int i = 0; i < model.carried.size(); ++i) topology.carried_index[model.carried[i].node] = i;
  topology.pieces = Array<PieceInertia>(model.pieces.size());
  for (int i = 0; i < model.pieces.size(); ++i) {
    const Piece& piece = model.pieces[i];
    const PieceMean mean = mean_over(model, piece, rest);
    topology.pieces[i] = {mean.mass, inverse(frame_of(piece, rest)) * (mean.value - rest[piece.anchors[0]])};
  }
}

}  // namespace

Topology::Topology(const Model& model) : mobility(model.point_count()), surface(model) {
  link_elements(model, *this);
  weigh_pieces(model, *this);

  const Array<Role>& role = model.points.role;
  constrained_links = indices_where(
      links.size(), [&](int link) { return role[links[link].a] != Role::free || role[links[link].b] != Role::free; });
  stiff_tendons = indices_where(model.tendons.size(), [&](int t) { return model.tendons[t].stiffness > 0; });
  for (int i = 0; i < model.point_count(); ++i) {
    if (role[i] != Role::held && model.points.drive[i] < 0) mobility[i] = {1, 1};
  }
  const Elements& elements = model.elements;
  for (int e = 0; e < elements.count(); ++e) {
    energy_scale += elements.area[e] * (elements.mu[e] + abs(elements.lambda[e]));
  }
}

}  // namespace pliant::core
