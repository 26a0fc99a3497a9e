// A body's scales or bristles.

#include "model/builder.hpp"

namespace pliant::core {

Key directional_friction_key() {
  const std::vector<Key> keys = {
      Key::number("along", "Forwards", Key::any_unit)
          .pair()
          .in_role("direction")
          .example("[1, 0]")
          .about("The way to its head. It turns with the body."),
      Key::number("forward", "Forward factor")
          .at_least(0)
          .by_default(1)
          .about("Multiplies mu where the body slides forwards."),
      Key::number("backward", "Backward factor")
          .at_least(0)
          .by_default(1)
          .about("Multiplies mu where it slides backwards."),
  };
  return Key::object("directional_friction", "Directional friction", "DirectionalFriction", keys)
      .optional()
      .rare()
      .example(R"({"along": [1, 0], "forward": 0.2})")
      .about("Scales or bristles, against colliders and bodies.");
}

void read_directional_friction(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  for (int b = 0; b < model.bodies.size(); ++b) {
    const Value entry = builder.bodies[b].entry["directional_friction"];
    if (!entry) continue;
    const RealVec2 along = entry["along"].real_point();
    if (norm(along) < limits::smallest)
      entry["along"].fail("has no direction. It points to the body's head: [1, 0] is to the right.");
    if (model.directional_frictions.empty())
      model.directional_frictions = Array<DirectionalFrictionOf<Real>>(model.bodies.size());
    model.directional_frictions[b] = {along / norm(along), entry["forward"].real(), entry["backward"].real()};
    if (model.colliders.empty() && model.bodies[b].friction == 0)
      builder.warn(entry, R"(has no effect: it multiplies "mu", but the body has none and the scene has no collider.)");
  }
}

}  // namespace pliant::core
