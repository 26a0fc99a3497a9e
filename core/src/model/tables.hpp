#pragma once

#include "math/real.hpp"
#include "model/model.hpp"

namespace pliant::core {

/// Gives an element its three points, counter-clockwise, and the rest shape that they span.
inline void span_element(ModelOf<Real>& model, int element, int a, int b, int c) {
  const Array<RealVec2>& rest = model.points.rest;
  const Matrix2<Real> inverse_rest = inverse(from_columns(rest[b] - rest[a], rest[c] - rest[a]));
  ElementsOf<Real>& elements = model.elements;
  elements.nodes[0][element] = a;
  elements.nodes[1][element] = b;
  elements.nodes[2][element] = c;
  elements.inverse_rest[0][element] = inverse_rest.xx;
  elements.inverse_rest[1][element] = inverse_rest.xy;
  elements.inverse_rest[2][element] = inverse_rest.yx;
  elements.inverse_rest[3][element] = inverse_rest.yy;
}

}  // namespace pliant::core
