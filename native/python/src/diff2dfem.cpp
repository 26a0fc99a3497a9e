// What pliant.diff2dfem needs of a simulation beyond the library's interface. Its elements are all linear and
// neo-Hookean. Nodes and triangles are those of all bodies in turn.

#include "arguments.hpp"
#include "guarded.hpp"
#include "simulation/impl.hpp"

namespace pliant::python {
namespace {

using core::Model;
using core::Vec2;
using core::Vectors;

py::object nodes_of(const Model& model, const Vectors& vectors) {
  return array_of(vectors.data(), {model.node_count, 2});
}

void overwrite(Vectors& vectors, const Points& rows) {
  for (int i = 0; i < rows.rows(); ++i) vectors[i] = {rows(i, 0), rows(i, 1)};
}

/// From a simulation of the same bodies and colliders.
void take_motion(GuardedSimulation& self, GuardedSimulation& other) {
  const core::State& state = other->impl()->motion();
  self->impl()->recalled().place(state.positions, state.velocities, self->impl()->state().readings);
}

/// A copy that is only for reading, since nothing checks these positions.
GuardedSimulation posed(GuardedSimulation& self, py::handle x) {
  const Points positions = Numbers(x, "x").points(self->impl()->model().node_count);
  self->impl()->recalled();
  const auto copy = std::make_shared<Simulation::Impl>(*self->impl());
  overwrite(copy->progress().state.positions, positions);
  return GuardedSimulation(Simulation(copy));
}

/// Each node's mass, and each triangle's μ and λ.
py::tuple coefficients(GuardedSimulation& self) {
  const Model& model = self->impl()->model();
  const auto by_triangle = [&](const core::Array<double>& by_element) {
    std::vector<double> values;
    for (const int element : model.element_of_triangle) values.push_back(element < 0 ? 0 : by_element[element]);
    return array_of(values.data(), {std::ssize(values)});
  };
  return py::make_tuple(array_of(model.points.mass.data(), {model.node_count}), by_triangle(model.elements.mu),
                        by_triangle(model.elements.lambda));
}

/// The forces on the nodes, and those on the colliders.
py::tuple contact_forces(GuardedSimulation& self, bool friction, bool colliders, bool bodies) {
  const auto simulation = self.lease();
  const core::Engine& engine = simulation->impl()->recalled();
  const Vectors forces = core::contact_forces(engine, {friction, colliders, bodies});
  const Model& model = engine.model();
  return py::make_tuple(nodes_of(model, forces),
                        array_of(forces.data() + model.node_count, {model.colliders.size(), 2}));
}

/// The signed distance of points from a collider about the origin.
py::object levels(GuardedSimulation& self, int collider, py::handle points) {
  const Points places = Numbers(points, "points").points();
  const core::Shape<double>& shape = self->impl()->model().colliders[collider].shape;
  Values distances(places.rows());
  for (int i = 0; i < places.rows(); ++i) distances[i] = level_of(shape, Vec2{places(i, 0), places(i, 1)}).distance;
  return array_of(distances);
}

/// Each triangle's share of Σ weight · elastic force, and that sum's derivative by the positions.
py::tuple weighted_force(GuardedSimulation& self, py::handle weights) {
  const auto simulation = self.lease();
  const Model& model = simulation->impl()->model();
  Vectors w(model.point_count());
  overwrite(w, Numbers(weights, "weights").points(model.node_count));
  const auto [shares, slope] = core::weighted_force(simulation->impl()->recalled(), w);
  return py::make_tuple(array_of(shares.data(), {shares.size()}), nodes_of(model, slope));
}

}  // namespace

void bind_diff2dfem(py::module_& module) {
  module.def("take_motion", take_motion);
  module.def("posed", posed);
  module.def("coefficients", coefficients);
  module.def("contact_forces", contact_forces);
  module.def("levels", levels);
  module.def("weighted_force", weighted_force);
}

}  // namespace pliant::python
