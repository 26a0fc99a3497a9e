#pragma once

// Points on a body: which element holds a place, and that element's shape functions there.

#include "mesh/bounds_tree.hpp"
#include "model/meshed_body.hpp"
#include "model/node_sums.hpp"
#include "pliant/layout.hpp"

namespace pliant::core {

/// Its weights have derivatives by its place, and by those of the body's nodes.
struct BodyPoint {
  RealVec2 place;  ///< at rest
  int triangle = 0;
  NodeSum shares;
};

class PointFinder {
 public:
  /// The place on the material that is nearest to another.
  struct Nearest {
    int triangle = -1;  ///< -1 if there is none within reach; of equally near ones, a rigid one
    int side = -1;      ///< of the triangle, that it lies on; -1 if the place asked for is inside
    Vec2 offset;        ///< from the place asked for
  };

  explicit PointFinder(const MeshedBody& meshed);

  [[nodiscard]] Nearest nearest(const Vec2& place, double reach = infinity) const;
  /// The point at this very place, by the shape functions of a triangle's element, even if it lies beyond that.
  [[nodiscard]] BodyPoint in_element(const RealVec2& place, int triangle) const;
  /// The point at this place, or else at the nearest place on the material.
  [[nodiscard]] BodyPoint on_material(const RealVec2& place) const;
  /// In the nodes that users see.
  [[nodiscard]] Layout::BodyPoint describe(const BodyPoint& point) const;

  const MeshedBody& body;
  const Bounds bounds;

 private:
  BoundsTree tree_;  ///< of the triangles
};

}  // namespace pliant::core
