#pragma once

// Actuators and contacts hand their value, gradient and Hessian to a sink, so that each is written once.
// A sink overrides the calls that it cares for, and the compiler drops the work behind the rest.

#include "team/vectors.hpp"

namespace pliant::core {

template <class T>
struct SinkOf {
  double convexity = 0;

  PLIANT_SHARED void energy(T /*value*/) {}
  PLIANT_SHARED void gradient(int /*point*/, const Vector2<T>& /*value*/) {}
  /// The block (a, b), which stands for its transpose at (b, a) too. With a = b it is the diagonal block, once.
  PLIANT_SHARED void hessian(int /*a*/, int /*b*/, const Matrix2<T>& /*block*/) {}
};

using Sink = SinkOf<double>;

struct GradientSink : Sink {
  Vectors& total;
  double total_energy = 0;

  PLIANT_SHARED explicit GradientSink(Vectors& target) : total(target) {}
  PLIANT_SHARED void energy(double value) { total_energy += value; }
  PLIANT_SHARED void gradient(int point, const Vec2& value) { total[point] += value; }
};

/// Spreads the derivatives with respect to x[head] − x[tail] over both points.
template <class Target, class T>
PLIANT_SHARED void add_between(Target& sink, int tail, int head, const Vector2<T>& gradient,
                               const Matrix2<T>& hessian) {
  sink.gradient(head, gradient);
  sink.gradient(tail, -gradient);
  sink.hessian(head, head, hessian);
  sink.hessian(tail, tail, hessian);
  sink.hessian(tail, head, -hessian);
}

/// The vector in two neighbouring channels.
template <class T>
PLIANT_SHARED Vector2<T> vector_at(const Array<T>& channels, int channel) {
  return {channels[channel], channels[channel + 1]};
}

}  // namespace pliant::core
