#pragma once

#include "model/model.hpp"

namespace pliant::core {

/// Newton's method on the amplitude of a six-node triangle's bubble.
struct BubbleState {
  Vec2 amplitude;
  Vec2 step;          ///< the last one
  double strain = 0;  ///< that it caused; negative once it has converged
  double energy = 0;  ///< before it
  Mat2 compliance;    ///< that it was taken with
  bool is_crushed = false;
};

/// What the last evaluation found in each element.
struct ElementScratch {
  Matrices<double> f;                      ///< the elastic part of the deformation gradient
  Array<double> hourglass_x, hourglass_y;  ///< q, in a quadrilateral
  Array<double> log_j, energy;
  Array<double> shear, twist, stretching, mixed, swelling;  ///< its Tangent
  Array<double> log_thickness;                              ///< in plane stress
  Array<double> pending;                                    ///< not 0 until its law has met its condensed unknown
  Array<BubbleState> bubbles;                               ///< per six-node triangle

  ElementScratch() = default;
  explicit ElementScratch(const Model& model)
      : f(Matrices<double>::zeros(model.elements.count())), bubbles(model.elements.groups.quadratic.size()) {
    log_j = energy = shear = twist = stretching = mixed = swelling = f.xx;
    if (model.elements.groups.quadrilaterals.count > 0) hourglass_x = hourglass_y = energy;
    if (model.is_plane_stress) log_thickness = energy;
    if (model.has_condensed_unknowns()) pending = energy;
  }
};

}  // namespace pliant::core
