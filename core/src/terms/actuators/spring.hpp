#pragma once

// A spring from a node to another or to a fixed point: ½ k (L − L₀)².

#include "terms/actuators/segment.hpp"
#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Spring {
  int node = 0;
  int other = -1;  ///< a node, or -1 for `anchor`
  Vector2<T> anchor;
  T stiffness = 0;
  int rest_length = 0;  ///< channel

  static ActuatorType type() {
    return {"spring", {"at", "to", "stiffness", "length"}, {{"length", "m"}, {"tension", "N/m"}}};
  }

  static Spring read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    Spring link{.node = reader.node_at("at"), .stiffness = entry["stiffness"].real(Domain::positive) / reader.depth()};
    const Vec2 start = core::plain(reader.rest(link.node));
    const Value to = entry["to"];
    to.allow({"body", "at"});
    if (to["body"]) {
      const MeshedBody& body = reader.other_body(to["body"]);
      reader.described.to_node = read_node(reader.builder, body, to["at"]);
      link.other = body.first_node + reader.described.to_node;
      if (link.other == link.node) {
        to["at"].fail_at(start,
                         "both ends snap to one node, at " + describe_point(start) + ". Move them further apart.");
      }
    } else {
      link.anchor = reader.anchor(to["at"].real_point());
    }

    const Real built = norm((link.other < 0 ? link.anchor : reader.rest(link.other)) - reader.rest(link.node));
    const bool together = built <= rounding_allowance(reader.body);
    link.rest_length = reader.scalar_or("length", together ? 0 : built, Domain::not_negative);
    if (together && entry["length"] && !reader.signals.is_always_zero(link.rest_length)) {
      entry["length"].fail_at(start,
                              "the spring's ends start together, at " + describe_point(start) +
                                  ", so it has no direction to push in. Move them apart, or leave \"length\" out.");
    }
    return link;
  }

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED int rows() const { return 1; }

  PLIANT_SHARED LineSegment<T> segment(const VectorsOf<T>& x) const {
    return LineSegment<T>(x[node] - (other < 0 ? anchor : x[other]));
  }

  PLIANT_SHARED void add(const StepOf<T>& step, int /*row*/, auto& sink) const {
    const LineSegment<T> line = segment(step.x);
    const T rest = step.signal(rest_length);
    const T pull = stiffness * (line.length - rest);
    // In these forms they are smooth through a length of 0, if that is the rest length.
    const Vector2<T> gradient = stiffness * (line.span - rest * line.direction);
    const Matrix2<T> hessian = rest == 0 ? scaling(stiffness)
                                         : stiffness * outer(line.direction, line.direction) +
                                               blend(pull, max(pull, T(0)), sink.convexity) * line.hessian();
    sink.energy(0.5 * stiffness * square(line.length - rest));
    if (other >= 0) return add_between(sink, other, node, gradient, hessian);
    sink.gradient(node, gradient);
    sink.hessian(node, node, hessian);
  }

  PLIANT_SHARED Vector2<T> probe(const auto& /*team*/, const StepEndOf<T>& end, int which) const {
    const T length = segment(end.x).length;
    return {which == 0 ? length : stiffness * (length - end.signal(rest_length))};
  }
};

}  // namespace pliant::core
