// A barrier needs a gap, and pushes on whatever starts within its reach. So a face that is drawn touching something, or
// nearly, is set back to the edge of that reach in the shape as built. It then starts free of force and of strain.

#include <set>
#include <utility>

#include "math/interruption.hpp"
#include "mesh/bounds_tree.hpp"
#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {
namespace {

/// Edges that meet at less than this belong to one face, which is set back as a whole.
constexpr double smooth_cosine = 0.85;

class Standoff {
 public:
  explicit Standoff(ModelBuilder& builder) : builder_(builder), model_(builder.model) {
    for (const RealVec2& point : model_.points.rest) nodes_.push_back(plain(point));
    for (const MeshedBody& body : builder.bodies) {
      const int first = count_of(edges_);
      for (const auto& [a, b] : body.boundary.edges) edges_.push_back({body.first_node + a, body.first_node + b});
      for (const Boundary::Loop& loop : body.boundary.loops) {
        for (int i = 0; i < loop.edges.count; ++i)
          before_.push_back(first + loop.edges.first + (i + loop.edges.count - 1) % loop.edges.count);
      }
    }
    depths_.resize(edges_.size());
  }

  void from_colliders() {
    const BoundsTree tree(contour());
    for (const ColliderOf<Real>& collider : model_.colliders) {
      heed_interruption();
      const Shape<double> shape = plain(collider.shape);
      const double extent = shape.kind == ShapeKind::plane ? infinity : norm(shape.size) + shape.rounding;
      const Vec2 centre = nodes_[collider.point];
      const double range = extent + plain(model_.contact.widest_reach);
      tree.for_each_in(bounds_around(centre, range), [&](int e) { from_collider(shape, centre, e); });
    }
  }

  void from_bodies() {
    const std::set<std::pair<int, int>> jointed = jointed_bodies();
    const BoundsTree tree(contour());
    for (int e = 0; e < count_of(edges_); ++e) {
      heed_interruption();
      const Vec2 node = nodes_[edges_[e][0]];
      tree.for_each_in(bounds_around(node, plain(reach_of(e))), [&](int other) {
        if (body_of(other) == body_of(e) || jointed.count(std::minmax(body_of(e), body_of(other))) > 0) return;
        const double gap = norm(offset_from_segment(node, contour().start(other), contour().end(other)));
        const Real depth = shortfall(gap, min(reach_of(e), reach_of(other)), model_.contact.body_kappa) / 2;
        for (const int own : {e, before_[e]}) {
          if (!faces(own, -normal_of(other))) continue;
          deepen(own, depth);
          deepen(other, depth);
        }
      });
    }
  }

  void set_back() {
    // Twice round each loop in each direction.
    const int count = count_of(edges_);
    for (int i = 0; i < 4 * count; ++i) {
      const int e = i < 2 * count ? i % count : count - 1 - i % count;
      if (dot(normal_of(e), normal_of(before_[e])) > smooth_cosine)
        depths_[e] = depths_[before_[e]] = max(depths_[e], depths_[before_[e]]);
    }
    for (int e = 0; e < count; ++e) {
      if (depths_[e] == 0 && depths_[before_[e]] == 0) continue;
      const int point = edges_[e][0];
      MeshedBody& body = builder_.bodies[body_of(e)];
      const int node = point - body.first_node;
      model_.points.rest[point] = body.nodes[node] += mitre(before_[e], e);
      builder_.layout.bodies[body_of(e)].nodes[node] = to_point(plain(body.nodes[node]));
    }
  }

 private:
  Contour contour() const { return {nodes_, edges_}; }
  int body_of(int edge) const { return model_.points.body[edges_[edge][0]]; }
  Real reach_of(int edge) const { return model_.bodies[body_of(edge)].reach; }
  double length_of(int edge) const { return norm(contour().end(edge) - contour().start(edge)); }
  Vec2 normal_of(int edge) const {
    return perpendicular(contour().start(edge) - contour().end(edge)) / length_of(edge);
  }
  bool faces(int edge, const Vec2& direction) const { return dot(normal_of(edge), direction) > 1e-3; }

  /// With a stated stiffness, a scene may count on the barrier's force at the start. Then only what touches is moved.
  Real shortfall(double gap, Real reach, Real stated_kappa) const {
    return gap < (stated_kappa > 0 ? 1e-6 : 1) * plain(reach) ? (1 - gap / plain(reach)) * reach : Real(0);
  }

  void deepen(int edge, Real depth) { depths_[edge] = max(depths_[edge], depth); }

  void from_collider(const Shape<double>& shape, const Vec2& centre, int e) {
    const Vec2 a = contour().start(e) - centre;
    const Vec2 b = contour().end(e) - centre;
    const Real reach = reach_of(e);
    const LevelSet<double> level = level_of(shape, a);
    for (const int own : {e, before_[e]}) {
      if (level.distance > -plain(reach) && faces(own, -level.gradient))
        deepen(own, shortfall(level.distance, reach, model_.contact.kappa));
    }
    // The chords of a round hole cut into a shaft that fits it.
    for (int k = 0; k < corner_count(shape) && !model_.contact.is_nodal; ++k) {
      const Tip<double> corner = plain(model_.contact).tip_of(shape, k);
      const double gap = norm(offset_from_segment(Vec2{}, corner.from(-a), corner.from(-b))) - corner.radius;
      const bool is_outside = dot(normal_of(e), corner.offset - a) > -1e-3 * plain(reach);
      if (is_outside && gap > -length_of(e) / 8 && gap < level.distance && gap < level_of(shape, b).distance)
        deepen(e, shortfall(gap, reach, model_.contact.kappa));
    }
  }

  /// They are meant to meet, and pass through each other there.
  std::set<std::pair<int, int>> jointed_bodies() const {
    const Words names = names_of(builder_.bodies);
    std::set<std::pair<int, int>> pairs;
    for (const Value& entry : builder_.scene["actuators"].entries()) {
      if (entry["type"].text_or("") != "joint") continue;
      pairs.insert(std::minmax(read_reference(entry["body"], names, "body"),
                               read_reference(entry["to"]["body"], names, "body")));
    }
    return pairs;
  }

  /// How the node between two edges moves, if each goes back by its depth. It stays well within its elements.
  RealVec2 mitre(int in, int out) const {
    const Vec2 n = normal_of(in);
    const Vec2 m = normal_of(out);
    const RealVec2 move = depths_[in] == depths_[out]
                              ? depths_[in] * constant<Real>((n + m) / -(1 + dot(n, m)))
                              : depths_[in] * constant<Real>(perpendicular(m) / cross(n, m)) -
                                    depths_[out] * constant<Real>(perpendicular(n) / cross(n, m));
    const double most = min(length_of(in), length_of(out)) / 4;
    const bool is_soft = model_.bodies[body_of(in)].is_soft;
    if (!is_finite(plain(move))) return {};
    return is_soft && norm(move) > most ? (most / norm(move)) * move : move;
  }

  ModelBuilder& builder_;
  ModelOf<Real>& model_;
  std::vector<Vec2> nodes_;
  std::vector<Segment> edges_;
  std::vector<int> before_;   ///< per edge, on its loop
  std::vector<Real> depths_;  ///< per edge, by which it is set back
};

}  // namespace

void stand_off(ModelBuilder& builder) {
  Standoff standoff(builder);
  if (!builder.model.colliders.empty()) standoff.from_colliders();
  if (builder.model.contact.bodies != BodyContact::off && builder.bodies.size() > 1) standoff.from_bodies();
  standoff.set_back();
}

}  // namespace pliant::core
