// Reads a material's cords, and lists the cells that have any.

#include "model/builder.hpp"

namespace pliant::core {

Key fibers_key() {
  const std::vector<Key> keys = {
      Key::number("angle", "Angle", "°").about("From x; or in an axisymmetric scene from the axis, and round it."),
      Key::number("E", "Modulus", "MPa").above(0).about("That of the cords, times their share of the volume."),
      Key::number("meridian", "Wall direction", "°")
          .otherwise("along the axis")
          .rare()
          .about("In an axisymmetric scene, the direction in the section from which they wind."),
  };
  return Key::object("fibers", "Fibres", "Fiber", keys)
      .list()
      .optional()
      .example(R"({"angle": "90 deg", "E": "100 MPa"})")
      .about("Cords that only pull.");
}

std::vector<FiberOf<Real>> read_fibers(const Value& list, bool is_axisymmetric) {
  std::vector<FiberOf<Real>> fibers;
  for (int i = 0; list && i < list.size(limits::fibers); ++i) {
    const Value entry = list[i];
    const Real angle = entry["angle"].angle();
    if (abs(angle) > 2 * pi)
      entry["angle"].fail("is " + number_text(plain(angle)) + R"( radians. For degrees, write as in "54.7 deg".)");
    FiberOf<Real>& fiber = fibers.emplace_back(FiberOf<Real>{{cos(angle), sin(angle)}, 0, entry["E"].real()});
    const Value meridian = entry["meridian"];
    if (meridian && !is_axisymmetric) meridian.fail(R"(is for an axisymmetric scene. Here "angle" is the direction.)");
    if (!is_axisymmetric) continue;
    const RealVec2 wall = meridian ? RealVec2{cos(meridian.angle()), sin(meridian.angle())} : RealVec2{0, 1};
    fiber.direction = cos(angle) * wall;
    fiber.winding = sin(angle);
  }
  return fibers;
}

void reinforce(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<FiberOf<Real>> fibers;
  std::vector<Range> of_material;
  for (const Material& material : builder.materials) {
    const Range own = of_material.emplace_back(append(fibers, material.fibers));
    for (int i = own.first; i < own.end(); ++i) fibers[i].modulus *= 2 * (1 + material.poisson) / material.modulus;
  }
  if (fibers.empty()) return;
  const auto is_reinforced = [&](int e) { return of_material[model.elements.block_of(e).material].count > 0; };
  model.reinforcement = {fibers, of_material, cells_where(model.elements, is_reinforced)};
}

}  // namespace pliant::core
