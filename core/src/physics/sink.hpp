#pragma once

// Actuators and contacts hand their value, gradient and Hessian to a sink, so that each is written once.
// A sink overrides the calls that it cares for, and the compiler drops the work behind the rest.

#include "team/vectors.hpp"

namespace pliant::core {

struct Sink {
  double convexity = 0;

  PLIANT_SHARED void energy(double /*value*/) {}
  PLIANT_SHARED void gradient(int /*point*/, const Vec2& /*value*/) {}
  /// The block (a, b), which stands for its transpose at (b, a) too. With a = b it is the diagonal block, once.
  PLIANT_SHARED void hessian(int /*a*/, int /*b*/, const Mat2& /*block*/) {}
};

struct GradientSink : Sink {
  Vectors& total;
  double total_energy = 0;

  PLIANT_SHARED explicit GradientSink(Vectors& target) : total(target) {}
  PLIANT_SHARED void energy(double value) { total_energy += value; }
  PLIANT_SHARED void gradient(int point, const Vec2& value) { total[point] += value; }
};

/// Spreads the derivatives with respect to x[head] − x[tail] over both points.
template <class Target>
PLIANT_SHARED void add_between(Target& sink, int tail, int head, const Vec2& gradient, const Mat2& hessian) {
  sink.gradient(head, gradient);
  sink.gradient(tail, -gradient);
  sink.hessian(head, head, hessian);
  sink.hessian(tail, tail, hessian);
  sink.hessian(tail, head, -hessian);
}

/// The vector in two neighbouring channels.
PLIANT_SHARED inline Vec2 vector_at(const Array<double>& channels, int channel) {
  return {channels[channel], channels[channel + 1]};
}

}  // namespace pliant::core
