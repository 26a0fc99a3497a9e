#pragma once

// In plane stress the water presses on a sheet's two faces too, and so does not squeeze it thinner or thicker. A sheet
// that keeps its volume loses the work p (a − A) of the outline's pressure on each element's change of area.

#include "terms/elements/cell_term.hpp"
#include "terms/elements/swelling.hpp"

namespace pliant::core {

/// Its convex Hessian is zero.
struct FacePressure : CellTerm<FacePressure> {
  static constexpr Account account = Account::gravity;

  template <class T, class Sums>
  PLIANT_SHARED PLIANT_OUTLINE static void sum(const StepOf<T>& step, const Cell& cell, Sums& sums) {
    const FluidOf<T>& fluid = step.model.fluid;
    const Vector2<T> datum = fluid.datums[step.model.points.body[cell.nodes[0]]];
    for_points_of(cell, [&](int point, int e) {
      Basis<T> bases[6];
      Matrix2<T> f;
      Vector2<T> place;
      for (int k = 0; k < cell.width; ++k) {
        bases[k] = basis_of(cell, point, k, step.rest_shapes.inverse_rest[e]);
        f += outer(step.x[cell.nodes[k]] - step.x[cell.nodes[0]], bases[k].gradient);
        place += T(bases[k].value) * (step.x[cell.nodes[k]] - datum);
      }
      // The pressure and its gradient, times the element's area.
      const Vector2<T> rise = (fluid.density * step.rest_shapes.area[e]) * step.inputs.integrator.gravity;
      const T load = dot(rise, place);
      if (fluid.has_level && load < 0) return;
      const T growth = determinant(f) - 1;
      sums.energy -= load * growth;
      for (int k = 0; k < cell.width; ++k)
        sums.gradient[k] -= load * (cofactor(f) * bases[k].gradient) + (growth * bases[k].value) * rise;
      if constexpr (Sums::wants_hessian) {
        sums.add_blocks([&](int a, int b) {
          const double twist = load * cross(bases[a].gradient, bases[b].gradient);
          return (sums.convexity - 1) *
                 (Mat2{0, twist, -twist, 0} + outer(cofactor(f) * bases[a].gradient, bases[b].value * rise) +
                  outer(bases[a].value * rise, cofactor(f) * bases[b].gradient));
        });
      }
    });
  }

  /// All of it is in proportion to gravity.
  void stress_stiffness(const Step& step, int row, auto& sink) const { add(step, row, sink); }

  PLIANT_SHARED Inert<width> second_order(const Vectors& /*direction*/, double /*length*/) const { return {{}, range}; }
};

}  // namespace pliant::core
