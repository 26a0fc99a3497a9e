// The pressure of contact: each boundary node's normal force, over the area of the boundary that faces it.

#include "simulation/impl.hpp"

namespace pliant::core {
namespace {

/// A side between two corners, with its middle node if it has one.
struct PressedSide {
  int a;
  int b;
  int middle = -1;
};

std::vector<PressedSide> sides_of(const Model& model, const Body& body) {
  std::vector<int> far_end(model.point_count(), -1);  // of each middle node's side
  for (const SixNodeTriangle& triangle : model.elements.groups.quadratic) {
    for (int k = 0; k < 3; ++k) far_end[triangle.nodes[3 + k]] = triangle.nodes[(k + 1) % 3];
  }
  std::vector<PressedSide> sides;
  for (int e = body.edges.first; e < body.edges.end(); ++e) {
    const auto [a, b] = model.surface.edges[e];
    if (far_end[a] < 0) sides.push_back(far_end[b] < 0 ? PressedSide{a, b} : PressedSide{a, far_end[b], b});
  }
  return sides;
}

}  // namespace

Array<double> contact_pressures(const Engine& engine, int body) {
  const Model& model = engine.model();
  const Vectors& x = engine.state().positions;
  const std::vector<PressedSide> sides = sides_of(model, model.bodies[body]);
  Vectors forces = contact_forces(engine, {.friction = false});
  // A uniform pressure gives a middle node four times a corner's share. Lumping takes that zigzag out.
  for (const PressedSide& side : sides) {
    if (side.middle < 0) continue;
    for (const int end : {side.a, side.b}) forces[end] += 0.5 * forces[side.middle];
  }

  Array<double> areas(x.size());  // times the force
  for (const PressedSide& side : sides) {
    for (const int end : {side.a, side.b}) {
      const double girth = model.girth((x[side.a].x + x[side.b].x + x[end].x) / 3);
      areas[end] += 0.5 * girth * max(cross(x[side.b] - x[side.a], forces[end]), 0.0);
    }
  }
  Array<double> pressures(x.size());
  for (int node = 0; node < x.size(); ++node) {
    if (areas[node] > 0) pressures[node] = squared_norm(forces[node]) / areas[node];
  }
  for (const PressedSide& side : sides) {
    if (side.middle < 0 || forces[side.middle] == Vec2{}) continue;
    pressures[side.middle] = 0.5 * (pressures[side.a] + pressures[side.b]);
  }
  return pressures;
}

}  // namespace pliant::core
