#pragma once

// Pressure: p times the area that a set of loops encloses, which is negative for a hole.

#include "energy/convexity.hpp"
#include "energy/sink.hpp"
#include "model/model.hpp"

namespace pliant::core {

template <class T>
PLIANT_SHARED T signed_area(const ModelOf<T>& model, const Chamber& chamber, const VectorsOf<T>& x) {
  const Vector2<T> origin = x[model.chamber_edges[chamber.edges.first].a];  // a near one keeps the digits
  T twice = 0;
  for (int i = chamber.edges.first; i < chamber.edges.end(); ++i) {
    twice += cross(x[model.chamber_edges[i].a] - origin, x[model.chamber_edges[i].b] - origin);
  }
  return 0.5 * twice;
}

/// Adds the derivatives of pressure · signed_area.
template <class Target, class T>
PLIANT_SHARED void add_push(const ModelOf<T>& model, const Chamber& chamber, T pressure, const VectorsOf<T>& x,
                            Target& sink) {
  const T twist = blend(0.5 * pressure, T(0), sink.convexity);
  for (int i = chamber.edges.first; i < chamber.edges.end(); ++i) {
    const Edge edge = model.chamber_edges[i];
    const Vector2<T> half_push = (0.5 * pressure) * perpendicular(x[edge.a] - x[edge.b]);
    sink.gradient(edge.a, half_push);
    sink.gradient(edge.b, half_push);
    sink.hessian(edge.a, edge.b, {0, twist, -twist, 0});
  }
}

template <class Target, class T>
PLIANT_SHARED void add_pressure(const ModelOf<T>& model, const Chamber& chamber, const Array<T>& channels,
                                const VectorsOf<T>& x, Target& sink) {
  if (chamber.pressure < 0) return;
  sink.energy(channels[chamber.pressure] * signed_area(model, chamber, x));
  add_push(model, chamber, channels[chamber.pressure], x, sink);
}

/// Past its limit pressure a chamber has no equilibrium. No rubber survives twenty times its length.
PLIANT_SHARED inline bool has_burst(const Model& model, const Chamber& chamber, const Array<double>& channels,
                                    const Vectors& x) {
  if (chamber.pressure < 0) return false;
  const double enclosed = signed_area(model, chamber, x);
  return channels[chamber.pressure] * enclosed < 0 && abs(enclosed) > square(20 * chamber.perimeter) / (4 * pi);
}

}  // namespace pliant::core
