#pragma once

// A spring from a point of a body to another, or to a fixed one: ½ k (L − L₀)².

#include "terms/actuators/segment.hpp"
#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Spring {
  NodeSums<T> span;   ///< from its other end, if that is on a body
  Vector2<T> anchor;  ///< zero unless it is not
  T stiffness = 0;
  int rest_length = 0;  ///< channel

  static ActuatorType type() {
    const Key other_end =
        Key::object("to", "Other end", "End", {body_key().otherwise("the world"), Key::place("at", "At")});
    return {"spring",
            "Joins a point to another, or to the world.",
            {
                Key::place("at", "At"),
                other_end,
                Key::number("stiffness", "Stiffness", "kPa").with_depth("N/m").above(0).example("1e4"),
                Key::signal("length", "Rest length", "mm").at_least(0).otherwise("as built"),
            },
            {{"length", "m"}, {"tension", "N/m"}}};
  }

  static Spring read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    const BodyPoint at = reader.point_at("at");
    Spring link{.stiffness = entry["stiffness"].real() / reader.depth()};
    const Vec2 start = core::plain(at.place);
    const Value to = entry["to"];
    const bool is_within_body = to["body"] && &reader.other_body(to["body"]) == &reader.body;
    NodeSum between = at.shares;
    if (to["body"]) {
      add_to(between, -1, reader.other_point_at(to["at"].real_point(), to["at"]).shares);
    } else {
      link.anchor = reader.anchor(to["at"].real_point());
    }
    link.span = to_table({between});

    const Real built = norm(reader.rest(between) - link.anchor);
    const bool together = built <= rounding_allowance(reader.body);
    if (together && is_within_body)
      to["at"].fail_at(start, "both ends are at one place, " + describe_point(start) + ". Move them apart.");
    link.rest_length = reader.scalar_or("length", together ? 0 : built);
    if (together && entry["length"] && !reader.signals.is_always_zero(link.rest_length)) {
      entry["length"].fail_at(start,
                              "the spring's ends start together, at " + describe_point(start) +
                                  ", so it has no direction to push in. Move them apart, or leave \"length\" out.");
    }
    return link;
  }

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED int rows() const { return 1; }

  PLIANT_SHARED LineSegment<T> segment(const VectorsOf<T>& x) const { return LineSegment<T>(span.at(0, x) - anchor); }

  PLIANT_SHARED void add(const StepOf<T>& step, int /*row*/, auto& sink) const {
    const LineSegment<T> line = segment(step.x);
    const T rest = step.signal(rest_length);
    const T pull = stiffness * (line.length - rest);
    // In these forms they are smooth through a length of 0, if that is the rest length.
    const Vector2<T> gradient = stiffness * (line.span - rest * line.direction);
    const Matrix2<T> hessian =
        rest == 0 ? scaling(stiffness)
                  : stiffness * outer(line.direction, line.direction) + positive(pull, sink.convexity) * line.hessian();
    sink.energy(0.5 * stiffness * square(line.length - rest));
    span.spread(0, sink, gradient, hessian);
  }

  /// A spring that starts under load has had that work done on it.
  PLIANT_SHARED Effort<T> effort(const auto& /*team*/, const StepOf<T>& step) const {
    const T stretch = segment(step.x).length - step.signal(rest_length);
    const T travel = step.signal(rest_length) - segment(step.model.points.rest).length;
    return {{-stiffness * stretch}, {travel}, 0.5 * stiffness * square(stretch), true};
  }

  void stress_stiffness(const StepOf<T>& step, int /*row*/, auto& sink) const {
    const LineSegment<T> line = segment(step.x);
    const T rest = step.signal(rest_length);
    if (rest > 0) span.spread(0, sink, {}, (stiffness * (line.length - rest)) * line.hessian());
  }

  PLIANT_SHARED Vector2<T> probe(const auto& /*team*/, const StepEndOf<T>& end, int which) const {
    const T length = segment(end.x).length;
    return {which == 0 ? length : stiffness * (length - end.signal(rest_length))};
  }

  static void draw(auto& symbol) {
    symbol.coil(symbol.point(), symbol.other_end());
    if (symbol.actuator.to_body < 0) symbol.wall(symbol.point(), symbol.other_end());
  }
};

}  // namespace pliant::core
