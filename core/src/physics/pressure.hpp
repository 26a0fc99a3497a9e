#pragma once

// Pressure: p times the area that a set of loops encloses, which is negative for a hole.

#include "model/model.hpp"
#include "physics/convexity.hpp"
#include "physics/sink.hpp"

namespace pliant::core {

PLIANT_SHARED inline double signed_area(const Model& model, const Chamber& chamber, const Vectors& x) {
  const Vec2 origin = x[model.chamber_edges[chamber.edges.first].a];  // a near one keeps the digits
  double twice = 0;
  for (int i = chamber.edges.first; i < chamber.edges.end(); ++i) {
    twice += cross(x[model.chamber_edges[i].a] - origin, x[model.chamber_edges[i].b] - origin);
  }
  return 0.5 * twice;
}

template <class Target>
PLIANT_SHARED void add_pressure(const Model& model, const Chamber& chamber, const Array<double>& channels,
                                const Vectors& x, Target& sink) {
  const double pressure = channels[chamber.pressure];
  const double twist = blend(0.5 * pressure, 0.0, sink.convexity);
  sink.energy(pressure * signed_area(model, chamber, x));
  for (int i = chamber.edges.first; i < chamber.edges.end(); ++i) {
    const Edge edge = model.chamber_edges[i];
    const Vec2 half_push = (0.5 * pressure) * perpendicular(x[edge.a] - x[edge.b]);
    sink.gradient(edge.a, half_push);
    sink.gradient(edge.b, half_push);
    sink.hessian(edge.a, edge.b, {0, twist, -twist, 0});
  }
}

/// Past its limit pressure a chamber has no equilibrium. No rubber survives twenty times its length.
PLIANT_SHARED inline bool has_burst(const Model& model, const Chamber& chamber, const Array<double>& channels,
                                    const Vectors& x) {
  const double enclosed = signed_area(model, chamber, x);
  return channels[chamber.pressure] * enclosed < 0 && abs(enclosed) > square(20 * chamber.perimeter) / (4 * pi);
}

}  // namespace pliant::core
