#pragma once

// The elastic energy of elements, in three passes: a shape finds each F, each block applies its law, and the shape
// takes the stresses to its nodes. So shapes and laws know nothing of each other, and each pass is homogeneous.

#include "terms/elements/bubble.hpp"
#include "terms/elements/swelling.hpp"

namespace pliant::core {

/// The rate at which jacobian + t · change is down to its kept share of area.
PLIANT_SHARED PLIANT_INLINE inline double inversion_rate(const Mat2& jacobian, const Mat2& change) {
  // A sliver keeps ever more, or a few moves would leave an area whose sign is decided by rounding.
  const double area = determinant(jacobian);
  const double spare = (1 - kept_share) * area * min(1.0, area / (0x1p-30 * squared_norm(jacobian)));
  return rate_of_root(determinant(change), contract(cofactor(jacobian), change), spare);
}

/// The rate at which its area has doubled.
PLIANT_SHARED PLIANT_INLINE inline double doubling_rate(const Mat2& jacobian, const Mat2& change) {
  return rate_of_root(-determinant(change), -contract(cofactor(jacobian), change), determinant(jacobian));
}

/// No less than 1 / height², which is (edge / twice the area)².
PLIANT_SHARED PLIANT_INLINE inline double thinness(const Mat2& j) {
  return 2 * squared_norm(j) / square(determinant(j));
}

/// Leaves each point's Jacobian J in the place of its F, and 2 |J|² and det J of its drawn quarter in those of its
/// energy and its logarithm.
PLIANT_SHARED PLIANT_INLINE inline void gather_six_nodes(const Step& step, int row) {
  ElementScratch& found = step.scratch.elements;
  const SixNodeTriangle triangle = step.model.elements.groups.quadratic[row];
  const QuadraticTriangles::Arms<double> arms(triangle, step.x);
  double least = infinity;
  PLIANT_UNROLL
  for (int point = 0; point < 4; ++point) {
    const int e = triangle.elements[point];
    if (e < 0) continue;
    const Mat2 own = arms.jacobian(point);
    const Mat2 drawn = arms.quarter(point);
    least = min(least, determinant(step.rest_shapes.inverse_rest[e]) * min(4 * determinant(drawn), determinant(own)));
    found.f.set(e, own);
    found.energy[e] = 2 * squared_norm(drawn);
    found.log_j[e] = determinant(drawn);
  }
  found.least_share[row] = least;
  found.bubbles.x[row] = found.bubbles.y[row] = found.bubbles.strain[row] = found.bubbles.hourglass[row] = 0;
}

/// Applies the laws to the elements of whole blocks, until the thicknesses have converged.
PLIANT_STAGE void apply_laws(const auto& team, const Step& step, Range elements) {
  ElementScratch& found = step.scratch.elements;
  const auto for_blocks = [&](const auto& visit) {
    for (const ElementBlock& block : step.model.elements.blocks) {
      if (elements.contains(block.elements.first)) visit(block);
    }
  };
  for_blocks([&](const ElementBlock& block) {
    if (step.model.is_plane_stress) {
      const double thinning = -block.law.lambda / (block.law.lambda + 2);  // as small strains would have it
      team.stream(block.elements.count, [&found, thinning, first = block.elements.first](int i) {
        found.log_thickness[first + i] =
            clamp(thinning * log_of_positive(determinant(found.f[first + i])), -100.0, 100.0);
      });
    }
    apply_law(team, step, block, block.elements);
  });

  const auto is_pending = [&](int e) { return found.pending[e] != 0; };
  for (int iteration = 0; iteration < 100 && step.model.is_plane_stress; ++iteration) {
    if (!team.any(elements.count, [&](int i) { return is_pending(elements.first + i); })) return;
    for_blocks([&](const ElementBlock& block) {
      team.for_runs_where(block.elements, is_pending, [&](Range run) { apply_law(team, step, block, run); });
    });
  }
}

/// A quadrilateral's, as the last evaluation has left it.
PLIANT_SHARED PLIANT_INLINE inline Bending<double> bending_of(const Step& step, int e) {
  const ElementScratch& found = step.scratch.elements;
  return elastic_bending(
      {step.rest_shapes.inverse_rest[e] * inverse(found.f[e]), {found.hourglass_x[e], found.hourglass_y[e]}},
      step.model.elements.bending_modulus[e] * step.rest_shapes.area[e]);
}

template <class Shape>
struct Elasticity : ElementTerm<Shape> {
  static constexpr bool is_quadrilateral = Shape::width == 4;
  static constexpr bool is_quadratic = Shape::width == 6;
  static constexpr Account account = Account::own;

  bool is_ring = false;  ///< then HoopElasticity has the bubble and the second-order correction
  bool is_soft = true;   ///< a rigid piece is so stiff that its Hessian must turn with it

  PLIANT_SHARED bool is_steady() const { return is_soft; }
  PLIANT_SHARED Range elements(const auto& model) const {
    return is_quadratic ? model.elements.groups.quarters : this->range;
  }

  /// Starts from the shapes as built, which actuators may then stretch.
  template <class Team, class T>
  PLIANT_SHARED void begin_step(const Team& team, const StepOf<T>& step) const {
    if (!step.model.has_active_material || this->range.count == 0) return;
    const ElementsOf<T>& built = step.model.elements;
    const Range own = elements(step.model);
    team.stream(own.count, [&, own](int i) {
      step.inputs.stretched.inverse_rest.set(own.first + i, built.inverse_rest[own.first + i]);
      step.inputs.stretched.area[own.first + i] = built.area[own.first + i];
    });
  }

  PLIANT_STAGE void prepare(const auto& team, Step& step) const {
    const Elements& built = step.model.elements;
    const Matrices<double>& inverse_rest = step.rest_shapes.inverse_rest;
    ElementScratch& found = step.scratch.elements;
    const Range own = elements(step.model);
    // The gather has a pass of its own, since it is quicker unvectorised. It leaves J and h in the place of F and q.
    team.for_each(this->range.count, [&, first = this->range.first](int row) {
      if constexpr (is_quadratic) return detail::outlined([&](int) PLIANT_INLINE { gather_six_nodes(step, row); }, row);
      Shape::for_points(built, first + row, [&](int e, const auto& jacobian) { found.f.set(e, jacobian(step.x)); });
      if constexpr (is_quadrilateral) {
        const Vec2 warp = Shape::warp(built, first + row, step.x);
        found.hourglass_x[first + row] = warp.x;
        found.hourglass_y[first + row] = warp.y;
      }
    });
    const double thinnest = team.max(own.count, [&, own](int i) PLIANT_INLINE {
      const int e = own.first + i;
      const Mat2 jacobian = found.f[e];
      found.f.set(e, jacobian * inverse_rest[e]);
      if constexpr (is_quadrilateral) {
        const Vec2 q = inverse(jacobian) * Vec2{found.hourglass_x[e], found.hourglass_y[e]};
        found.hourglass_x[e] = q.x;
        found.hourglass_y[e] = q.y;
        const double taper = 0.5 * (abs(q.x) + abs(q.y));
        return thinness(jacobian) * square((1 + 2 * taper) / (1 - taper));  // at any corner
      }
      // A move changes a six-node triangle's under four times as much as a linear one, and the drawn triangle counts
      // too.
      return is_quadratic ? max(16 * thinness(jacobian), found.energy[e] / square(found.log_j[e])) : thinness(jacobian);
    });
    step.active.clearance = min(step.active.clearance, 1 / sqrt(thinnest));
    apply_laws(team, step, own);
    if constexpr (is_quadratic) settle_bubbles(team, step);
  }

  PLIANT_SHARED PLIANT_INLINE void add(const Step& step, int row, auto& sink) const {
    const auto at = [&](int e, const auto& /*jacobian*/) PLIANT_INLINE { return ElasticPoint::at(step, e); };
    if constexpr (is_quadratic) {
      const BubbleScratch& bubbles = step.scratch.elements.bubbles;
      sink.energy(0.5 * bubbles.hourglass[row] * squared_norm(bubbles.amplitude(row)));
      Shape::add(step.model.elements, row, sink, at, is_ring ? 0 : bubbles.hourglass[row]);
    } else if constexpr (is_quadrilateral) {
      Shape::add(step.model.elements, this->range.first + row, sink, at, bending_of(step, this->range.first + row));
    } else {
      Shape::add(step.model.elements, this->range.first + row, sink, at);
    }
  }

  /// No element inverts (Smith and Schaefer, 2015): neither at its point, nor at a corner of what it is drawn as.
  PLIANT_STAGE double step_bound(const auto& team, const Step& step, const Move& move) const {
    if (this->range.count == 0 || move.is_within_clearance) return 1;
    const Elements& built = step.model.elements;
    const Range own = elements(step.model);
    using Drawn = std::conditional_t<is_quadrilateral, Quadrilaterals, LinearTriangles>;
    const auto rate_of = [&](const auto& jacobian)
                             PLIANT_INLINE { return inversion_rate(jacobian(move.from), jacobian(move.by)); };
    double fastest = team.max(
        this->range.count, row_body<Shape>([&](int row) PLIANT_INLINE {
          double most = 0;
          if constexpr (is_quadratic) {
            if (move.keeps_shape_of(built.groups.quadratic[row].nodes)) return most;
            Shape::for_points(built, row, [&](int e, const auto& jacobian) {
              most = max(most, rate_of(jacobian));
              Drawn::for_corners(built, e, [&](const auto& drawn) { most = max(most, rate_of(drawn)); });
            });
          } else {
            Shape::for_corners(built, this->range.first + row,
                               [&](const auto& jacobian) PLIANT_INLINE { most = max(most, rate_of(jacobian)); });
          }
          return most;
        }));
    // Past e times its area an element's tension falls, as that of a cavity does, and it might never come back. A
    // search sees that in the energy, but a jump of the held nodes does not look.
    if (move.moves_held) {
      fastest = max(fastest, team.max(own.count, [&, own](int i) PLIANT_INLINE {
        const int e = own.first + i;
        return doubling_rate(Drawn::jacobian(built, e, move.from), Drawn::jacobian(built, e, move.by));
      }));
    }
    return 1 / max(fastest, 1.0);
  }

  PLIANT_SHARED Swelling<Shape> second_order(const Vectors& direction, double length) const {
    return {{{}, this->range}, direction, is_ring ? 0 : length};
  }
};

}  // namespace pliant::core
