#pragma once

#include "mesh/mesh.hpp"

namespace pliant::core {

/// At a triangle's corner k, in radians. It is negative if the triangle is inverted.
inline double corner_angle(const Mesh& mesh, const Triangle& triangle, int k) {
  const Vec2 a = mesh.nodes[triangle[(k + 1) % 3]] - mesh.nodes[triangle[k]];
  const Vec2 b = mesh.nodes[triangle[(k + 2) % 3]] - mesh.nodes[triangle[k]];
  return atan2(cross(a, b), dot(a, b));
}

}  // namespace pliant::core
