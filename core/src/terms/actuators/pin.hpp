#pragma once

// A pin: a stiff spring of no length, between a point of a body and its place at rest.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Pin {
  NodeSums<T> point;
  Vector2<T> anchor;
  T stiffness = 0;
  int rigid_node = -1;  ///< any of the rigid piece that it is in

  static ActuatorType type() {
    return {"pin",
            "Keeps one point in place, free to turn.",
            {Key::place("at", "At")},
            {{"reaction", "N/m", 2, ProbeNeeds::gradient}}};
  }

  static Pin read(ActuatorReader& reader) {
    const MeshedBody& body = reader.body;
    const BodyPoint at = reader.point_at("at");
    return {to_table({at.shares}), reader.anchor(reader.rest(at.shares)), reader.firm_modulus(),
            body.pieces[at.triangle] < 0 ? -1 : body.first_node + body.mesh.triangles[at.triangle][0]};
  }

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED int rows() const { return 1; }

  PLIANT_SHARED void add(const StepOf<T>& step, int /*row*/, auto& sink) const {
    const Vector2<T> offset = point.at(0, step.x) - anchor;
    sink.energy(0.5 * stiffness * squared_norm(offset));
    point.spread(0, sink, stiffness * offset, scaling(stiffness));
  }

  PLIANT_SHARED Effort<T> effort(const auto& /*team*/, const StepOf<T>& step) const {
    return {.stored = row_gradient(*this, step, 0)};
  }

  /// As the balance of the other forces, which unlike the pin's own stretch is not magnified a billion times.
  PLIANT_SHARED Vector2<T> probe(const auto& /*team*/, const StepEndOf<T>& end, int /*which*/) const {
    const Vector2<T> pull = stiffness * (anchor - point.at(0, end.x));
    if (rigid_node >= 0) return end.residual_at(rigid_node) + pull;
    // What it would have to add to balance its free nodes best, unless it hardly has a hold on them.
    Vector2<T> residual;
    T squares = 0;
    for (const Share<T>& share : point.sums[0]) {
      if (end.model.points.drive[share.node] >= 0 || end.model.points.piece[share.node] >= 0) continue;
      residual += share.weight * end.residual_at(share.node);
      squares += square(share.weight);
    }
    return residual / max(squares, T(1e-4)) + pull;
  }

  static void draw(auto& symbol) { symbol.support(symbol.other_end()); }
};

}  // namespace pliant::core
