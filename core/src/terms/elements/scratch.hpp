#pragma once

#include "model/model.hpp"

namespace pliant::core {

/// Newton's method on the amplitudes of the six-node triangles' bubbles.
struct BubbleScratch {
  Array<double> x, y;
  Array<double> step_x, step_y;  ///< the last one
  Array<double> strain;          ///< that it caused; negative once it has converged
  Array<double> energy;          ///< before it
  Array<double> hourglass;       ///< the stiffness that the points do not see; 0 in a triangle with no bubble

  explicit BubbleScratch(int count = 0) : x(count) { y = step_x = step_y = strain = energy = hourglass = x; }

  PLIANT_SHARED Vec2 amplitude(int row) const { return {x[row], y[row]}; }
};

/// What the last evaluation found in each element.
struct ElementScratch {
  Matrices<double> f;                      ///< the elastic part of the deformation gradient
  Array<double> hourglass_x, hourglass_y;  ///< q, in a quadrilateral
  Array<double> log_j, energy;
  Array<double> shear, twist, stretching, mixed, swelling;  ///< its Tangent
  Array<double> log_thickness;                              ///< in plane stress
  Array<double> pending;                                    ///< not 0 until its thickness has converged
  Array<double> radius;  ///< in an axisymmetric scene, with the rest of its HoopPoint
  Array<double> hoop_force, hoop_stiffness, hoop_stretching, hoop_swelling;
  BubbleScratch bubbles;
  Array<double> least_share;  ///< per six-node triangle: of its rest area, in any part

  ElementScratch() = default;
  explicit ElementScratch(const Model& model)
      : f(Matrices<double>::zeros(model.elements.count())),
        bubbles(model.elements.groups.quadratic.size()),
        least_share(bubbles.x.size(), 1.0) {
    log_j = energy = shear = twist = stretching = mixed = swelling = f.xx;
    if (model.elements.groups.quadrilaterals.count > 0) hourglass_x = hourglass_y = energy;
    if (model.is_plane_stress) log_thickness = pending = energy;
    if (model.is_axisymmetric) radius = hoop_force = hoop_stiffness = hoop_stretching = hoop_swelling = energy;
  }
};

}  // namespace pliant::core
