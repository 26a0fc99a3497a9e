#pragma once

#include "math/real.hpp"
#include "model/model.hpp"

namespace pliant::core {

inline void set_rest_edges(ElementsOf<Real>& elements, int element, const Matrix2<Real>& edges) {
  const Matrix2<Real> inverse_rest = inverse(edges);
  elements.inverse_rest[0][element] = inverse_rest.xx;
  elements.inverse_rest[1][element] = inverse_rest.xy;
  elements.inverse_rest[2][element] = inverse_rest.yx;
  elements.inverse_rest[3][element] = inverse_rest.yy;
}

/// Gives an element its three points, counter-clockwise, and the rest shape that they span.
inline void span_element(ModelOf<Real>& model, int element, int a, int b, int c) {
  const Array<RealVec2>& rest = model.points.rest;
  ElementsOf<Real>& elements = model.elements;
  elements.nodes[0][element] = a;
  elements.nodes[1][element] = b;
  elements.nodes[2][element] = c;
  set_rest_edges(elements, element, from_columns(rest[b] - rest[a], rest[c] - rest[a]));
  if (elements.is_general()) elements.stencils[element] = {3, {a, b, c}, 0, elements.stencils[element].law};
}

}  // namespace pliant::core
