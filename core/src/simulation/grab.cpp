// Taking hold of a body, as a user does with the pointer.

#include "terms/grab.hpp"

#include "simulation/impl.hpp"

namespace pliant {

using namespace core;

namespace {

/// Over the body's soft elements. A rigid body takes the modulus that scales the scene's contact.
double mean_shear_modulus(const Model& model, const Body& body) {
  double total = 0;
  double area = 0;
  for (int t = body.triangles.first; t < body.triangles.end(); ++t) {
    const int element = model.element_of_triangle[t];
    if (element < 0) continue;
    total += model.elements.area[element] * model.elements.mu[element];
    area += model.elements.area[element];
  }
  return area > 0 ? total / area : model.scales.modulus / 3;
}

/// Stiff enough to bend the body, and to lift it with a sag of a tenth of its size; too weak to tear it about.
Grab grab_of(const Model& model, const Body& body, double area, int node) {
  const double size = sqrt(area);
  Grab grab{.node = node, .nodes = body.nodes, .radius = size / 4, .reach = size};
  const double mass = mass_of(model, body);
  double shares = 0;
  for (int i = body.nodes.first; i < body.nodes.end(); ++i) shares += share_in(grab, model.points, i);
  constexpr double earth_gravity = 10;
  const double stiffness = 0.05 * mean_shear_modulus(model, body) + mass * earth_gravity / (0.1 * size);
  grab.stiffness = stiffness / shares;
  grab.damping = 2 * sqrt(stiffness * mass) / shares;  // critical, for the free body
  return grab;
}

/// The kept factor holds the stiffness of the grab before.
void replace_grab(Engine& engine, const Grab& grab) {
  engine.commands().grabs[0] = grab;
  engine.progress().state.record.valid = false;
}

}  // namespace

void Simulation::grab(std::string_view body, int node, const Eigen::Vector2d& target) {
  const int index = impl_->body(body);
  const Body& held = impl_->model().bodies[index];
  if (held.kinematic) throw InputError("body " + in_quotes(body) + " is kinematic, so no force moves it. Use a hold.");
  if (const int count = visible_nodes(held).count; node < 0 || node >= count) {
    throw InputError("body " + in_quotes(body) + " has no node " + std::to_string(node) + ": it has " +
                     std::to_string(count) + ", counted from 0.");
  }
  if (!is_finite(target.squaredNorm())) throw InputError("the target of a grab must be finite.");
  if (const int point = held.nodes.first + node; point != impl_->commands().grabs[0].node) {
    replace_grab(impl_->recalled(), grab_of(impl_->model(), held, impl_->summary().bodies[index].area, point));
  }
  impl_->commands().grabs[0].target = {target.x(), target.y()};
}

void Simulation::release_grab() {
  if (impl_->commands().grabs[0].node >= 0) replace_grab(impl_->recalled(), {});
}

}  // namespace pliant
