#include "modes/swing.hpp"

#include <memory>

#include "math/shapes.hpp"
#include "simulation/impl.hpp"

namespace pliant::picture {
namespace {

Vec2 row_of(const Points& rows, int i) { return {rows(i, 0), rows(i, 1)}; }
Vec2 place_of(const Layout::Body& body, int node) { return {body.nodes[node][0], body.nodes[node][1]}; }

Simulation copy_of(const Simulation& simulation) {
  simulation.impl()->recalled();
  return Simulation(std::make_shared<Simulation::Impl>(*simulation.impl()));
}

}  // namespace

Swing::Swing(const Simulation& simulation, const Modes& modes)
    : posed_(copy_of(simulation)), layout_(simulation.layout()) {
  layout_.bounds.reset();
  for (Layout::Body& body : layout_.bodies) {
    const Points& positions = modes.positions.at(body.name);
    for (int i = 0; i < positions.rows(); ++i) body.nodes[i] = {positions(i, 0), positions(i, 1)};
  }
}

/// A tenth of the scene, unless that would fold an element over.
double Swing::amplitude_of(const Mode& mode) const {
  core::Bounds bounds;
  double steepest = 0;
  for (const Layout::Body& body : layout_.bodies) {
    const Points& shape = mode.shape.at(body.name);
    for (const auto& corners : body.triangles) {
      for (int k = 0; k < 3; ++k) {
        const int a = corners[k];
        const int b = corners[(k + 1) % 3];
        bounds.add(place_of(body, a));
        steepest = core::max(steepest,
                             norm(row_of(shape, b) - row_of(shape, a)) / norm(place_of(body, b) - place_of(body, a)));
      }
    }
  }
  return core::min(0.1 * norm(bounds.high - bounds.low), 0.5 / steepest);
}

Picture Swing::at(const Mode& mode, double phase) {
  const double amplitude = phase * amplitude_of(mode);
  core::Vectors& x = posed_.impl()->progress().state.positions;
  for (int b = 0; b < core::count_of(layout_.bodies); ++b) {
    const Layout::Body& body = layout_.bodies[b];
    const Points& shape = mode.shape.at(body.name);
    const int first = posed_.impl()->model().bodies[b].nodes.first;
    for (int i = 0; i < shape.rows(); ++i) x[first + i] = place_of(body, i) + amplitude * row_of(shape, i);
  }
  return picture_of(posed_, {});
}

}  // namespace pliant::picture
