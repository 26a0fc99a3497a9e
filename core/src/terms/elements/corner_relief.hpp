#pragma once

// At a re-entrant corner the strain is singular. Cells cannot follow that, and the stiffness that they add there
// pollutes the whole answer: a frame of walls two pixels thick would be a fifth too stiff. An energy correction (Egger,
// Rüde and Wohlmuth, 2014) removes most of that at no new node, by softening two cells at the corner. This term
// takes a share of their energies of shear and of bending away (model/corners.cpp). A change of area keeps its
// stiffness, so a uniform pressure is still carried exactly.

#include "terms/elements/swelling.hpp"

namespace pliant::core {

/// With a and b the images of a cell's axes and I = a·a + b·b, the energy −¼ (axial (a·a − b·b)² + shear (2 a·b)²) / I.
/// At weights of μ A each, that is all of the energy of a small shear, and less than all of a large one.
template <class T>
struct RelievedPoint {
  Matrix2<T> axes;     ///< a and b
  Matrix2<T> to_axes;  ///< from the Jacobian
  Vector2<T> weights;  ///< axial and shear
  T size = squared_norm(axes);
  Vector2<T> strain = Vector2<T>{square(axes.xx) + square(axes.yx) - square(axes.xy) - square(axes.yy),
                                 2 * (axes.xx * axes.xy + axes.yx * axes.yy)} /
                      size;

  PLIANT_SHARED T density() const { return weights.x * square(strain.x) + weights.y * square(strain.y); }
  /// The second Piola–Kirchhoff stress.
  PLIANT_SHARED Matrix2<T> stress() const {
    const T along = weights.x * strain.x;
    const T across = weights.y * strain.y;
    return scaling(0.5 * density()) - Matrix2<T>{along, across, across, -along};
  }

  PLIANT_SHARED T energy() const { return -0.25 * size * density(); }
  PLIANT_SHARED Matrix2<T> gradient() const { return axes * stress() * transpose(to_axes); }
  PLIANT_SHARED JacobianHessian<T> hessian(double convexity) const {
    const Matrix2<T> axial = axes * (Matrix2<T>{T(1), T(0), T(0), T(-1)} - scaling(strain.x));
    const Matrix2<T> shear = axes * (Matrix2<T>{T(0), T(1), T(1), T(0)} - scaling(strain.y));
    return JacobianHessian<T>::of(to_axes, [&](const Vector2<T>& n, const Vector2<T>& m) {
      const Matrix2<T> material = weights.x * outer(axial * n, axial * m) + weights.y * outer(shear * n, shear * m);
      return T(1 - convexity) * (scaling(dot(n, stress() * m)) - (2 / size) * material);
    });
  }
};

/// Its rows are the cells at corners. Its convex Hessian is zero.
struct CornerRelief : Term {
  static constexpr int width = 4;
  static constexpr int elements_per_row = 1;

  Range range;

  PLIANT_SHARED static bool is_steady() { return true; }
  PLIANT_SHARED int rows(const auto& /*step*/) const { return range.count; }
  PLIANT_SHARED static int node(const auto& model, int row, int k) {
    return model.elements.nodes[k][model.elements.corner_cells[row].element];
  }

  template <class T, class Sink>
  PLIANT_SHARED PLIANT_OUTLINE static void add(const StepOf<T>& step, int row, Sink& sink) {
    const ElementsOf<T>& elements = step.model.elements;
    const CornerCellOf<T>& cell = elements.corner_cells[row];
    const int e = cell.element;
    const T area = step.rest_shapes.area[e];
    const Matrix2<T> to_axes = step.rest_shapes.inverse_rest[e] * from_columns(cell.axis, perpendicular(cell.axis));
    const auto at = [&](int, const auto& jacobian) {
      return RelievedPoint<T>{jacobian(step.x) * to_axes, to_axes, (elements.mu[e] * area) * cell.shear};
    };
    const Hourglass<T> mode = Quadrilaterals::hourglass(elements, e, step.x);
    const Vector2<T> rigidity = (-elements.bending_modulus[e] * area / 12) * cell.bending;
    const Matrix2<T> curvature{rigidity.x, T(0), T(0), rigidity.y};
    const Vector2<T> slope = curvature * mode.q;
    Quadrilaterals::add(elements, e, sink, at,
                        Bending<T>{mode, 0.5 * dot(slope, mode.q), slope, T(1 - sink.convexity) * curvature});
  }

  PLIANT_SHARED Inert<width> second_order(const Vectors& /*direction*/, double /*length*/) const { return {{}, range}; }
};

}  // namespace pliant::core
