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

/// Three nodes far apart, counter-clockwise, with as many held ones among them as are affinely independent.
Triangle choose_anchors(const Array<RealVec2>& rest, const std::vector<int>& nodes, const std::vector<int>& held) {
  const auto span = [&](int from, int to) { return plain(rest[to]) - plain(rest[from]); };
  const auto furthest = [&](const std::vector<int>& among, int from) {
    return best_of(among, [&](int node) { return squared_norm(span(from, node)); });
  };
  const int a = held.empty() ? furthest(nodes, nodes[0]) : furthest(held, held[0]);
  const int b = furthest(held.size() >= 2 ? held : nodes, a);
  const auto side = [&](int node) { return cross(span(a, b), span(a, node)); };
  const auto off_line = [&](int node) { return abs(side(node)); };
  int c = held.empty() ? a : best_of(held, off_line);
  if (off_line(c) <= flatness * squared_norm(span(a, b))) c = best_of(nodes, off_line);
  return side(c) > 0 ? Triangle{a, b, c} : Triangle{a, c, b};
}

/// Holding two nodes leaves an affine body free to shear, so the third anchor is added to the same hold.
void complete_hold(ModelBuilder& builder, const Triangle& anchors, const std::vector<int>& held) {
  PointTableOf<Real>& points = builder.model.points;
  const int drive = points.drive[held[0]];
  Layout::Actuator& hold = builder.layout.actuators[builder.directory.actuator_of_drive(drive)];
  const auto rival = std::find_if(held.begin(), held.end(), [&](int node) { return points.drive[node] != drive; });
  if (rival != held.end()) {
    builder.warn(
        builder.scene["actuators"][builder.directory.actuator_of_drive(points.drive[*rival])],
        "holds a rigid piece that " + in_quotes(hold.name) +
            " holds too. The piece cannot follow both if they differ, and how they share its load is arbitrary. "
            "Select all of these nodes in one hold.");
    return;
  }
  for (const int anchor : anchors) {
    if (points.drive[anchor] >= 0) continue;
    points.drive[anchor] = drive;
    const int node = anchor - builder.bodies[hold.body].first_node;
    hold.nodes.insert(std::lower_bound(hold.nodes.begin(), hold.nodes.end(), node), node);
  }
}

void anchor_piece(ModelBuilder& builder, AffineBody& piece, const std::vector<int>& nodes,
                  std::vector<CarriedOf<Real>>& carried) {
  PointTableOf<Real>& points = builder.model.points;
  std::vector<int> held;
  for (const int node : nodes) {
    if (points.drive[node] >= 0) held.push_back(node);
  }
  const Triangle anchors = choose_anchors(points.rest, nodes, held);
  if (held.size() >= 2) complete_hold(builder, anchors, held);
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
