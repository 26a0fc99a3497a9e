#pragma once

// A pin: a stiff spring of no length, between a node and its place at rest.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Pin {
  static constexpr double stiffness = 1e9;

  int node = 0;
  Vector2<T> anchor;

  static ActuatorType type() { return {"pin", {"at"}, {{"reaction", "N/m", 2, ProbeNeeds::gradient}}}; }

  static Pin read(ActuatorReader& reader) {
    const int point = reader.node_at("at");
    return {point, reader.anchor(reader.rest(point))};
  }

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED int rows() const { return 1; }

  PLIANT_SHARED void add(const StepOf<T>& step, int /*row*/, auto& sink) const {
    const Vector2<T> offset = step.x[node] - anchor;
    sink.energy(0.5 * stiffness * squared_norm(offset));
    sink.gradient(node, T(stiffness) * offset);
    sink.hessian(node, node, scaling(T(stiffness)));
  }

  /// As the balance of the other forces, which unlike the pin's own stretch is not magnified a billion times.
  PLIANT_SHARED Vector2<T> probe(const auto& /*team*/, const StepEndOf<T>& end, int /*which*/) const {
    return end.residual_at(node) - T(stiffness) * (end.x[node] - anchor);
  }
};

}  // namespace pliant::core
