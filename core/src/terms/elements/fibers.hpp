#pragma once

// Cords that are smeared through a material, and only pull: ½ E max(λ − 1, 0)² for each family, with λ its stretch
// from the shape as built. In an axisymmetric scene they may wind round the axis, and so feel the hoop stretch.

#include "terms/elements/cell_term.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// One family at one point.
template <class T>
struct Cord {
  T along[6];   ///< the image of its unit vector has Σ along · x in the plane,
  T around[6];  ///< and Σ around · x.x round the axis
  Vector2<T> span;
  T hoop{};
  T stretch;
  T stiffness;

  PLIANT_SHARED Cord(const StepOf<T>& step, const Cell& cell, int point, const FiberOf<T>& fiber) {
    const ElementsOf<T>& elements = step.model.elements;
    const int e = cell.elements[point];
    const T winding = step.model.is_axisymmetric ? fiber.winding / elements.radius[e] : T(0);
    for (int k = 0; k < cell.width; ++k) {
      const Basis<T> basis = basis_of(cell, point, k, elements.inverse_rest[e]);
      along[k] = dot(basis.gradient, fiber.direction);
      around[k] = basis.value * winding;
      span += along[k] * (step.x[cell.nodes[k]] - step.x[cell.nodes[0]]);
      hoop += around[k] * step.x[cell.nodes[k]].x;
    }
    stretch = sqrt(squared_norm(span) + square(hoop));
    stiffness = fiber.modulus * elements.mu[e] * elements.area[e];
  }

  /// At rest it is, whatever the rounding.
  PLIANT_SHARED bool is_taut() const { return stretch > 1 - 1e-12; }
  /// The gradient of its stretch at node k.
  PLIANT_SHARED Vector2<T> lengthening(int k) const {
    return (along[k] * span + Vector2<T>{around[k] * hoop, T(0)}) / stretch;
  }
};

template <class T>
PLIANT_SHARED void for_taut_cords(const StepOf<T>& step, const Cell& cell, const auto& visit) {
  const ReinforcementOf<T>& reinforcement = step.model.reinforcement;
  for_points_of(cell, [&](int point, int e) {
    const Range own = reinforcement.of_material[step.model.elements.block_of(e).material];
    for (int i = own.first; i < own.end() && step.model.elements.area[e] > 0; ++i) {
      if (const Cord<T> cord(step, cell, point, reinforcement.fibers[i]); cord.is_taut()) visit(cord);
    }
  });
}

/// A straight move that turns a cord also lengthens it. As in swelling.hpp, this gradient would undo that.
struct CordLengthening : CellTerm<CordLengthening> {
  const Vectors& direction;
  double length;

  PLIANT_SHARED static double turn(const Step& /*step*/, int /*row*/) { return 0; }

  PLIANT_SHARED PLIANT_OUTLINE void sum(const Step& step, const Cell& cell, auto& sums) const {
    for_taut_cords(step, cell, [&](const Cord<double>& cord) {
      Vec2 span;
      double hoop = 0;
      for (int k = 0; k < cell.width; ++k) {
        span += (length * cord.along[k]) * direction[cell.nodes[k]];
        hoop += (length * cord.around[k]) * direction[cell.nodes[k]].x;
      }
      const double linear = (dot(cord.span, span) + cord.hoop * hoop) / cord.stretch;
      const double excess = (squared_norm(span) + square(hoop) - square(linear)) / (2 * cord.stretch);
      sums.energy += 0.5 * cord.stiffness * square(excess);
      for (int k = 0; k < cell.width; ++k) sums.gradient[k] -= (cord.stiffness * excess) * cord.lengthening(k);
    });
  }
};

/// Its Hessian is convex as it is.
struct Fibers : CellTerm<Fibers> {
  PLIANT_SHARED static bool is_steady() { return false; }

  template <class T, class Sums>
  PLIANT_SHARED PLIANT_OUTLINE static void sum(const StepOf<T>& step, const Cell& cell, Sums& sums) {
    for_taut_cords(step, cell, [&](const Cord<T>& cord) {
      const T tension = cord.stiffness * (cord.stretch - 1);
      sums.energy += 0.5 * tension * (cord.stretch - 1);
      Vector2<T> lengthening[6];
      for (int k = 0; k < cell.width; ++k) sums.gradient[k] += tension * (lengthening[k] = cord.lengthening(k));
      if constexpr (Sums::wants_hessian) {
        sums.add_blocks([&](int a, int b) {
          const double turning = cord.along[a] * cord.along[b];
          return (cord.stiffness / cord.stretch) * outer(lengthening[a], lengthening[b]) +
                 (tension / cord.stretch) * Mat2{turning + cord.around[a] * cord.around[b], 0, 0, turning};
        });
      }
    });
  }

  PLIANT_SHARED CordLengthening second_order(const Vectors& direction, double length) const {
    return {{{}, cells}, direction, length};
  }
};

}  // namespace pliant::core
