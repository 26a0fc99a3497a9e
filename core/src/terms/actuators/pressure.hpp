#pragma once

// Pressure, as a follower load: p times the signed volume that closed loops of boundary edges enclose, which is
// negative for a hole. Or a syringe: chambers that share a nearly incompressible fluid, with ½ k (V − V₀)² for a
// commanded V₀. Or chambers that share a gas. A volume here is per metre of depth, so in a plane scene it is an area.

#include "terms/actuators/gas.hpp"
#include "terms/actuators/tables.hpp"

namespace pliant::core {

/// A void with its islands, or a body's outline.
struct Chamber {
  Range edges;
  double perimeter = 0;  ///< at rest
  int burst = 0;         ///< its failure
};

/// An edge from a to b with the material on its left, and the node before it on its loop.
struct Wall {
  int before, a, b;
  double weight;  ///< in the volume
};

/// The signed volume that a wall sweeps round the axis, over π: that of a cone's frustum.
template <class T, class Sink>
PLIANT_SHARED PLIANT_OUTLINE void add_frustum(const Wall& wall, T scale, const VectorsOf<T>& x, Sink& sink) {
  const Vector2<T> a = x[wall.a];
  const Vector2<T> b = x[wall.b];
  const T third = scale * wall.weight / 3;
  const T rise = b.y - a.y;
  const T section = third * (a.x * (a.x + b.x) + square(b.x));
  const T by_a = third * (2 * a.x + b.x);
  const T by_b = third * (a.x + 2 * b.x);
  sink.energy(section * rise);
  sink.gradient(wall.a, Vector2<T>{by_a * rise, -section});
  sink.gradient(wall.b, Vector2<T>{by_b * rise, section});
  if constexpr (Sink::wants_hessian) {
    const double exact = 1 - sink.convexity;
    sink.hessian(wall.a, wall.a, exact * Mat2{2 * third * rise, -by_a, -by_a, 0});
    sink.hessian(wall.a, wall.b, exact * Mat2{third * rise, by_a, -by_b, 0});
    sink.hessian(wall.b, wall.b, exact * Mat2{2 * third * rise, by_b, by_b, 0});
  }
}

template <class T>
struct Pressure {
  Array<Wall> edges;
  Array<Chamber> chambers;
  int command = -1;  ///< channel: the pressure, a gas's supply, or with a stiffness what the chambers hold
  T stiffness = 0;   ///< 0 unless it is a syringe
  T built_volume = 0;
  T per_command = 1;  ///< from a syringe's command to its volume
  Gas<T> gas;
  int vacuum = 0;  ///< the failure of a supply below it

  static ActuatorType type();
  static Pressure read(ActuatorReader& reader);

  double greatest_stiffness() const { return stiffness * built_volume; }
  PLIANT_SHARED bool has_low_rank() const { return stiffness > 0 || has_gas(); }
  PLIANT_SHARED bool is_powered() const { return gas.supply >= 0; }
  PLIANT_SHARED int rows() const { return edges.size(); }

  /// One edge's part in the signed volume.
  PLIANT_SHARED void add(const StepOf<T>& step, int row, auto& sink) const {
    if (step.model.is_axisymmetric) return add_frustum(edges[row], pi / step.model.depth, step.x, sink);
    // The whole area's gradient at its first node.
    const Wall edge = edges[row];
    const double half = 0.5 * edge.weight;
    const double twist = blend(half, 0.0, sink.convexity);
    sink.energy(shoelace(step.x, edge));
    sink.gradient(edge.a, T(half) * perpendicular(step.x[edge.before] - step.x[edge.b]));
    sink.hessian(edge.a, edge.b, Mat2{0, twist, -twist, 0});
  }

  /// Its slope is the pressure.
  PLIANT_SHARED Potential<T> potential(const StepOf<T>& step, T signed_volume) const {
    if (has_gas()) return gas.potential(step, signed_volume);
    if (stiffness == 0) return Potential<T>{signed_volume, T(1)}.times(step.signal(command));
    const T excess = per_command * step.signal(command) + signed_volume;
    return Potential<T>{0.5 * square(excess), excess, T(1)}.times(stiffness);
  }

  PLIANT_SHARED void commit(const StepOf<T>& step, int row, Array<T>& next) const {
    if (row > 0 || gas.supply < 0) return;
    T volume = 0;
    for (int i = 0; i < rows(); ++i) volume -= row_gradient(*this, step, i);
    gas.commit(step, volume, next);
  }

  PLIANT_SHARED Effort<T> effort(const auto& team, const StepOf<T>& step) const {
    return stiffness == 0 ? effort_on_measure(team, step, *this)
                          : effort_of_stroke(team, step, *this, per_command * step.signal(command) - built_volume);
  }

  /// Past its limit pressure a chamber has no equilibrium. No rubber survives twenty times its length.
  PLIANT_SHARED int failure(const auto& team, const StepOf<T>& step) const {
    if (is_powered() && step.signal(command) < -atmosphere) return vacuum;
    for (int c = 0; c < chambers.size() && stiffness == 0 && command >= 0; ++c) {
      const T area = signed_area(team, step, chambers[c]);
      const double limit = square(20 * chambers[c].perimeter) / (4 * pi);
      if (step.signal(command) * area < 0 && abs(area) > limit) return chambers[c].burst;
    }
    return -1;
  }

  /// The area, the pressure or the volume.
  PLIANT_SHARED Vector2<T> probe(const auto& team, const StepEndOf<T>& end, int which) const {
    if (which > 0) {
      const T volume = measure_of(team, end, *this);
      return {which == 1 ? potential(end, volume).slope : abs(volume) * end.model.depth};
    }
    T area = 0;
    for (const Chamber& chamber : chambers) area += abs(signed_area(team, end, chamber));
    return {area};
  }

  static constexpr picture::Ink ink{0x1597e5, 0x4db8ff};

  /// Its tint deepens with the pressure, and is half way at 10 kPa.
  static void draw(auto& symbol) {
    const double pressure = symbol.command("pressure", symbol.command("supply")).x;
    const double tint = 0.15 + 0.55 * abs(pressure) / (abs(pressure) + 10e3);
    if (symbol.actuator.ambient) return symbol.rim(tint, pressure);
    symbol.shade(tint);
  }

 private:
  PLIANT_SHARED bool has_gas() const { return gas.built_volume > 0; }

  PLIANT_SHARED T shoelace(const VectorsOf<T>& x, const Wall& edge) const {
    const Vector2<T> origin = x[edges[0].a];  // a near one keeps the digits
    return 0.5 * edge.weight * cross(x[edge.a] - origin, x[edge.b] - x[edge.a]);
  }

  PLIANT_STAGE T signed_area(const auto& team, const StepOf<T>& step, const Chamber& chamber) const {
    return team.sum(chamber.edges.count, [&](int i) { return shoelace(step.x, edges[chamber.edges.first + i]); });
  }
};

// In model/chambers.cpp
template <>
ActuatorType Pressure<Real>::type();
template <>
Pressure<Real> Pressure<Real>::read(ActuatorReader& reader);

}  // namespace pliant::core
