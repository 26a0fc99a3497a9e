#include "model/body_point.hpp"

#include <algorithm>

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

/// A place no further outside an element than this share of it counts as on it. So a point that is put on a surface is
/// not at a kink, and results are smooth in its place.
constexpr double element_skin = 0.01;
/// A weight below this is rounding.
constexpr double least_weight = 1e-10;

/// The shape functions of an element at a place.
struct ShapeFunctions {
  int count = 0;
  int nodes[6] = {};
  double values[6] = {};
  Vec2 gradients[6];
  double margin = 0;  ///< how far inside the place is, in the element's own coordinates

  /// With gradients by those coordinates.
  void evaluate(const Vec2& own) {
    const auto [u, v] = own;
    const auto set = [&](int i, double value, const Vec2& gradient) {
      values[i] = value;
      gradients[i] = gradient;
    };
    if (count == 4) {
      margin = min(min(u, 1 - u), min(v, 1 - v));
      set(0, (1 - u) * (1 - v), {v - 1, u - 1});
      set(1, u * (1 - v), {1 - v, -u});
      set(2, u * v, {v, u});
      return set(3, (1 - u) * v, {-v, 1 - u});
    }
    const double areal[3] = {1 - u - v, u, v};
    const Vec2 slopes[3] = {{-1, -1}, {1, 0}, {0, 1}};
    margin = min(areal[0], min(u, v));
    for (int i = 0, j = 1; i < 3; ++i, j = (j + 1) % 3) {
      set(i, areal[i], slopes[i]);
      if (count == 3) continue;
      set(i, areal[i] * (2 * areal[i] - 1), (4 * areal[i] - 1) * slopes[i]);
      set(i + 3, 4 * areal[i] * areal[j], 4.0 * (areal[i] * slopes[j] + areal[j] * slopes[i]));
    }
  }

  /// Finds the place by Newton's method, which takes one step unless a side is curved.
  bool solve(const std::vector<Vec2>& rest, const Vec2& place) {
    Vec2 own{1.0 / 3, 1.0 / 3};
    for (int iteration = 0; iteration < 20; ++iteration) {
      evaluate(own);
      Vec2 miss = place - rest[nodes[0]];
      Mat2 jacobian;
      for (int i = 1; i < count; ++i) {
        miss -= values[i] * (rest[nodes[i]] - rest[nodes[0]]);
        jacobian += outer(rest[nodes[i]] - rest[nodes[0]], gradients[i]);
      }
      if (!(determinant(jacobian) > 0)) break;
      const Vec2 move = inverse(jacobian) * miss;
      own += move;
      if (count == 6 && squared_norm(move) > 1e-18) continue;
      evaluate(own);
      for (int i = 0; i < count; ++i) gradients[i] = transpose(inverse(jacobian)) * gradients[i];
      return true;
    }
    return false;
  }
};

ShapeFunctions linear_functions(const Mesh& mesh, const Triangle& corners, const Vec2& place) {
  ShapeFunctions linear{3, {corners[0], corners[1], corners[2]}};
  linear.solve(mesh.nodes, place);
  return linear;
}

ShapeFunctions shape_functions(const MeshedBody& body, int triangle, const Vec2& place) {
  const std::vector<Triangle>& triangles = body.mesh.triangles;
  ShapeFunctions shape;
  if (body.is_in_quadrilateral(triangle)) {
    for (const int node : body.cell_corners(triangle)) shape.nodes[shape.count++] = node;
  } else if (body.is_quadratic() && body.is_soft(triangle)) {
    const int first = triangle - triangle % 4;
    shape.count = 6;
    for (int k = 0; k < 3; ++k) {
      shape.nodes[k] = triangles[first + k][k];
      shape.nodes[k + 3] = triangles[first + 3][k];
    }
  }
  // Far outside a curved triangle its coordinates fold over.
  const bool is_found = shape.count > 0 && shape.solve(body.mesh.nodes, place);
  return is_found ? shape : linear_functions(body.mesh, triangles[triangle], place);
}

/// From a place to the nearest one between a and b.
template <class T>
Vector2<T> offset_to_side(const Vector2<T>& place, const Vector2<T>& a, const Vector2<T>& b) {
  const T along = dot(place - a, b - a) / squared_norm(b - a);
  return (a - place) + (along < 0 ? T(0) : along > 1 ? T(1) : along) * (b - a);
}

PointFinder::Nearest nearest_in_triangle(const Mesh& mesh, int triangle, const Vec2& place) {
  PointFinder::Nearest best{triangle};
  for (int side = 0; side < 3; ++side) {
    const Vec2 a = mesh.nodes[mesh.triangles[triangle][side]];
    const Vec2 b = mesh.nodes[mesh.triangles[triangle][(side + 1) % 3]];
    if (cross(b - a, place - a) >= 0) continue;
    const Vec2 offset = offset_to_side(place, a, b);
    if (best.side < 0 || squared_norm(offset) < squared_norm(best.offset)) best = {triangle, side, offset};
  }
  return best;
}

Bounds triangle_bounds(const Mesh& mesh, int triangle) {
  Bounds box;
  for (const int node : mesh.triangles[triangle]) box.add(mesh.nodes[node]);
  return box;
}

}  // namespace

PointFinder::PointFinder(const MeshedBody& meshed)
    : body(meshed),
      bounds(bounds_of(body.mesh.nodes)),
      tree_(body.mesh.triangle_count(), [&](int t) { return triangle_bounds(body.mesh, t); }) {}

PointFinder::Nearest PointFinder::nearest(const Vec2& place, double reach) const {
  heed_interruption();
  const double rounding = least_weight * body.edge_lengths.median;
  for (double radius = 0;; radius = min(reach, max(2 * radius, body.edge_lengths.median))) {
    std::vector<int> triangles;
    tree_.for_each_in(bounds_around(place, radius + rounding), [&](int triangle) { triangles.push_back(triangle); });
    std::sort(triangles.begin(), triangles.end());
    Nearest best;
    double least = infinity;
    for (const int triangle : triangles) {
      const Nearest own = nearest_in_triangle(body.mesh, triangle, place);
      const double distance = norm(own.offset) + (body.is_soft(triangle) ? 2 * rounding : 0);
      if (distance >= least - rounding) continue;
      best = own;
      least = distance;
    }
    if (best.triangle >= 0 && norm(best.offset) <= radius + rounding) return best;
    if (radius >= reach) return {};
  }
}

BodyPoint PointFinder::in_element(const RealVec2& place, int triangle) const {
  ShapeFunctions shape = shape_functions(body, triangle, plain(place));
  double* greatest = std::max_element(shape.values, shape.values + shape.count);
  double rest = 1;
  for (double& value : shape.values) {
    if (abs(value) < least_weight) value = 0;
    if (&value != greatest) rest -= value;
  }
  *greatest = rest;

  BodyPoint point{place, triangle};
  RealVec2 slip = place;  // through the material: it is zero, but its derivatives are not
  for (int i = 0; i < shape.count; ++i) {
    if (shape.values[i] == 0) continue;
    point.shares.push_back({body.first_node + shape.nodes[i], shape.values[i]});
    slip -= Real(shape.values[i]) * body.nodes[shape.nodes[i]];
  }
  if (is_constant(slip.x) && is_constant(slip.y)) return point;

  // Between elements the weights have a kink. Their slope there is the mean of those on either side.
  slip = with_value(slip, {});
  const double nudge = 1e-6 * body.edge_lengths.median;
  for (const Vec2& way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    const ShapeFunctions beside = shape_functions(body, nearest(plain(place) + nudge * way).triangle, plain(place));
    NodeSum slopes;
    for (int i = 0; i < beside.count; ++i)
      slopes.push_back({body.first_node + beside.nodes[i], dot(beside.gradients[i], way)});
    add_to(point.shares, 0.5 * dot(slip, constant<Real>(way)), slopes);
  }
  return point;
}

BodyPoint PointFinder::on_material(const RealVec2& place) const {
  const Nearest found = nearest(plain(place));
  if (found.side < 0 || shape_functions(body, found.triangle, plain(place)).margin >= -element_skin)
    return in_element(place, found.triangle);
  const Triangle& corners = body.mesh.triangles[found.triangle];
  const RealVec2 moved =
      place + offset_to_side(place, body.nodes[corners[found.side]], body.nodes[corners[(found.side + 1) % 3]]);
  return in_element(moved, found.triangle);
}

Layout::BodyPoint PointFinder::describe(const BodyPoint& point) const {
  const Vec2 place = plain(point.place);
  const ShapeFunctions shape = body.hides_midsides
                                   ? linear_functions(body.mesh, body.corners_of(point.triangle / 4), place)
                                   : shape_functions(body, point.triangle, place);
  Layout::BodyPoint described;
  for (int i = 0; i < shape.count; ++i) {
    if (abs(shape.values[i]) < least_weight) continue;
    described.nodes.push_back(shape.nodes[i]);
    described.weights.push_back(shape.values[i]);
  }
  if (described.weights.size() == 1) described.weights[0] = 1;
  return described;
}

}  // namespace pliant::core
