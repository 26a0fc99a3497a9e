#pragma once

// Springs and pins.

#include "model/model.hpp"
#include "physics/segment.hpp"
#include "physics/sink.hpp"

namespace pliant::core {

template <class T>
PLIANT_SHARED LinearSpring<T> stencil_of(const SpringOf<T>& spring, const Array<T>& channels, const VectorsOf<T>& x) {
  const Vector2<T> far_end = spring.other < 0 ? spring.anchor : x[spring.other];
  return {LineSegment<T>(x[spring.node] - far_end), spring.stiffness,
          spring.length < 0 ? T(0) : channels[spring.length]};
}

template <class Target, class T>
PLIANT_SHARED void add_spring(const SpringOf<T>& spring, const Array<T>& channels, const VectorsOf<T>& x,
                              Target& sink) {
  const LinearSpring<T> stencil = stencil_of(spring, channels, x);
  sink.energy(stencil.energy());
  if (spring.other < 0) {
    sink.gradient(spring.node, stencil.gradient());
    sink.hessian(spring.node, spring.node, stencil.hessian(sink.convexity));
  } else if (spring.other != spring.node) {
    add_between(sink, spring.other, spring.node, stencil.gradient(), stencil.hessian(sink.convexity));
  }
}

}  // namespace pliant::core
