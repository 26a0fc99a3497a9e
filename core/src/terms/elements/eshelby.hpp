#pragma once

// How an element's energy changes with its rest shape, which is what active material works against.

#include "terms/elements/corner_relief.hpp"
#include "terms/elements/fields.hpp"

namespace pliant::core {

/// With the relief of its corner cell, if that is not -1.
template <class T>
PLIANT_STAGE Eshelby<T> eshelby_stress(const StepOf<T>& step, int e, int corner) {
  Eshelby<T> stress = ElementField<T>(step, e).eshelby();
  if (corner < 0) return stress;
  const ElementsOf<T>& elements = step.model.elements;
  const Vector2<T> origin = step.x[elements.nodes[0][e]];
  Matrix2<T> kirchhoff;
  const T energy = row_gradient(CornerRelief{}, step, corner, [&](int node, const Vector2<T>& gradient) {
    kirchhoff += outer(gradient, step.x[node] - origin);
  });
  const Matrix2<T> f = Quadrilaterals::jacobian(elements, e, step.x) * step.rest_shapes.inverse_rest[e];
  return {stress.energy + energy, stress.plane + scaling(energy) - transpose(f) * kirchhoff * transpose(inverse(f)),
          stress.across + energy};
}

}  // namespace pliant::core
