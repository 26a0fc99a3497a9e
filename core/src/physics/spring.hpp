#pragma once

// Springs and pins.

#include "model/model.hpp"
#include "physics/segment.hpp"
#include "physics/sink.hpp"

namespace pliant::core {

PLIANT_SHARED inline LinearSpring<double> stencil_of(const Spring& spring, const Array<double>& channels,
                                                     const Vectors& x) {
  const Vec2 far_end = spring.other < 0 ? spring.anchor : x[spring.other];
  return {LineSegment<double>(x[spring.node] - far_end), spring.stiffness,
          spring.length < 0 ? 0 : channels[spring.length]};
}

template <class Target>
PLIANT_SHARED void add_spring(const Spring& spring, const Array<double>& channels, const Vectors& x, Target& sink) {
  const LinearSpring<double> stencil = stencil_of(spring, channels, x);
  sink.energy(stencil.energy());
  if (spring.other < 0) {
    sink.gradient(spring.node, stencil.gradient());
    sink.hessian(spring.node, spring.node, stencil.hessian(sink.convexity));
  } else if (spring.other != spring.node) {
    add_between(sink, spring.other, spring.node, stencil.gradient(), stencil.hessian(sink.convexity));
  }
}

}  // namespace pliant::core
