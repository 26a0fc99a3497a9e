// Chooses each rigid piece's three anchors: the nodes whose positions are its affine degrees of freedom.

#include <algorithm>
#include <utility>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

/// Held nodes count as collinear if none is further from their line than this fraction of their span.
constexpr double flatness = 1e-4;

/// The node with the highest score. Near ties go to the first, so that translating a scene does not change the choice.
int best_of(const std::vector<int>& nodes, const auto& score) {
  int best = nodes[0];
  for (const int node : nodes) {
    if (score(node) > (1 + 1e-7) * score(best)) best = node;
  }
  return best;
}

/// Three nodes far apart, counter-clockwise, with as many held ones among them as are affinely independent. The rest
/// are taken from the `spare` ones, as far as those will do.
Triangle choose_anchors(const Array<RealVec2>& rest, const std::vector<int>& nodes, const std::vector<int>& held,
                        const std::vector<int>& spare) {
  const auto span = [&](int from, int to) { return plain(rest[to]) - plain(rest[from]); };
  const auto furthest = [&](const std::vector<int>& among, int from) {
    return best_of(among, [&](int node) { return squared_norm(span(from, node)); });
  };
  const int a = held.empty() ? furthest(nodes, nodes[0]) : furthest(held, held[0]);
  const int b = furthest(held.size() >= 2 ? held : nodes, a);
  const auto side = [&](int node) { return cross(span(a, b), span(a, node)); };
  const auto off_line = [&](int node) { return abs(side(node)); };
  int c = held.empty() ? a : best_of(held, off_line);
  for (const std::vector<int>* among : {&spare, &nodes}) {
    if (!among->empty() && off_line(c) <= flatness * squared_norm(span(a, b))) c = best_of(*among, off_line);
  }
  return side(c) > 0 ? Triangle{a, b, c} : Triangle{a, c, b};
}

/// Holding two nodes leaves an affine body free to shear, so the third anchor is added to the same hold.
void complete_hold(ModelBuilder& builder, const Triangle& anchors, int drive) {
  PointTableOf<Real>& points = builder.model.points;
  Layout::Actuator& hold = builder.layout.actuators[builder.directory.actuator_of_drive(drive)];
  for (const int anchor : anchors) {
    if (points.drive[anchor] >= 0) continue;
    points.drive[anchor] = drive;
    const int node = anchor - builder.bodies[hold.body].first_node;
    hold.nodes.insert(std::lower_bound(hold.nodes.begin(), hold.nodes.end(), node), node);
  }
}

/// The first drive that has two of these nodes, and so says where their piece is; or -1.
int leading_drive(const ModelBuilder& builder, const std::vector<int>& nodes) {
  std::vector<int> drives;
  for (const int node : nodes) {
    if (builder.model.points.drive[node] >= 0) drives.push_back(builder.model.points.drive[node]);
  }
  std::sort(drives.begin(), drives.end());
  const auto twice = std::adjacent_find(drives.begin(), drives.end());
  return twice == drives.end() ? -1 : *twice;
}

void anchor_piece(ModelBuilder& builder, AffineBody& piece, const std::vector<int>& nodes,
                  std::vector<CarriedOf<Real>>& carried) {
  PointTableOf<Real>& points = builder.model.points;
  // One hold moves the whole piece if it can, so that it stays rigid on the way too, and when it is blocked.
  const int leader = leading_drive(builder, nodes);
  std::vector<int> held;
  std::vector<int> spare;
  for (const int node : nodes) {
    if (points.drive[node] < 0) {
      const MeshedBody& body = builder.bodies[points.body[node]];
      if (node - body.first_node < body.visible_node_count()) spare.push_back(node);  // it may need a target
    } else if (leader < 0 || points.drive[node] == leader) {
      held.push_back(node);
    }
  }
  const Triangle anchors = choose_anchors(points.rest, nodes, held, spare);
  if (leader >= 0) complete_hold(builder, anchors, leader);
  const auto [a, b, c] = anchors;
  std::copy(anchors.begin(), anchors.end(), piece.anchors);
  span_element(builder.model, piece.element, a, b, c);

  const bool is_driven = points.drive[a] >= 0 && points.drive[b] >= 0 && points.drive[c] >= 0;
  const Matrix2<Real> to_weights =
      inverse(from_columns(points.rest[b] - points.rest[a], points.rest[c] - points.rest[a]));
  piece.carried = {count_of(carried), count_of(nodes) - 3};
  for (const int node : nodes) {
    if (node == a || node == b || node == c) continue;
    const RealVec2 weights = to_weights * (points.rest[node] - points.rest[a]);
    carried.push_back({node, weights.x, weights.y});
    points.role[node] = Role::carried;
    points.drive[node] = is_driven ? points.drive[a] : -1;
  }
}

}  // namespace

void anchor_pieces(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<std::vector<int>> nodes(model.pieces.size());
  for (int node = 0; node < model.node_count; ++node) {
    if (model.points.piece[node] >= 0) nodes[model.points.piece[node]].push_back(node);
  }
  std::vector<CarriedOf<Real>> carried;
  for (int i = 0; i < model.pieces.size(); ++i) anchor_piece(builder, model.pieces[i], nodes[i], carried);
  model.carried = std::move(carried);
}

}  // namespace pliant::core
