#pragma once

// In plane strain a six-node triangle may also move by a cubic bubble, which is zero on its sides (Crouzeix and
// Raviart, 1973). Six nodes alone have too few motions that keep the area, and nearly incompressible material would
// lock. The bubble has no mass and no viscosity, so static condensation removes it from the step: its amplitude is
// always that of least elastic energy. It is level at the middle point, so only the three corner elements feel it.

#include "terms/elements/constitutive.hpp"
#include "terms/elements/locking.hpp"

namespace pliant::core {

/// The bubble's gradient by the rest position, at a corner's element.
template <class T>
PLIANT_SHARED Vector2<T> bubble_gradient(const Matrix2<T>& inverse_rest, int corner) {
  return transpose(inverse_rest) * constant<T>(QuadraticTriangles::linear_gradient(corner));
}

/// The points see only the linear part of that gradient, which the nodes could undo at no cost. The rest has ⅔ of
/// its mean square, and with this hourglass stiffness ½ μ F:F is integrated exactly.
template <class T>
PLIANT_SHARED T hourglass_stiffness(const StepOf<T>& step, int e, const Vector2<T>& gradient) {
  return 2.0 / 3 * step.model.elements.mu[e] * step.rest_shapes.area[e] * squared_norm(gradient);
}

/// A triangle's bubble, as the last evaluation has left it.
class Bubble {
 public:
  PLIANT_SHARED Bubble(const Step& step, int row)
      : triangle_(step.model.elements.groups.quadratic[row]), hourglass_(step.scratch.elements.bubbles.hourglass[row]) {
    for (int k = 0; k < 3; ++k) {
      points_[k] = ElasticPoint::at(step, triangle_.elements[k]);
      gradients_[k] = bubble_gradient(points_[k].inverse_rest, k);
    }
  }

  /// The inverse of the energy's second derivative by the amplitude; zero unless that is positive definite.
  PLIANT_SHARED Mat2 compliance() const {
    Mat2 total = scaling(hourglass_);
    for (int k = 0; k < 3; ++k) total += points_[k].block(points_[k].tangent, gradients_[k], gradients_[k]);
    return total.xx > 0 && determinant(total) > 0 ? inverse(total) : Mat2{};
  }

  /// How the amplitude follows a small move of the nodes.
  PLIANT_SHARED Vec2 response_to(const Vectors& move) const {
    Vec2 push;
    for (int k = 0; k < 3; ++k) {
      const Mat2 df = QuadraticTriangles::jacobian(triangle_, k, move) * points_[k].inverse_rest;
      push += points_[k].stress_change(df) * gradients_[k];
    }
    return -(compliance() * push);
  }

  /// The same bubble, with a tangent that is convex.
  PLIANT_SHARED Bubble projected() const {
    Bubble convex = *this;
    for (ElasticPoint& point : convex.points_) point.tangent = point.tangent.projected(1);
    return convex;
  }

  /// F at a corner's element, and how an amplitude changes it.
  PLIANT_SHARED const Mat2& deformation(int k) const { return points_[k].f; }
  PLIANT_SHARED Mat2 deformation_by(const Vec2& amplitude, int k) const { return outer(amplitude, gradients_[k]); }

  /// Takes stresses at the corners' elements to what is left once the bubble has yielded to them. Returns the energy
  /// that this frees.
  PLIANT_SHARED double yield_to(Mat2 (&stresses)[3]) const {
    Vec2 push;
    for (int k = 0; k < 3; ++k) push += stresses[k] * gradients_[k];
    const Vec2 amplitude = -(compliance() * push);
    for (int k = 0; k < 3; ++k) stresses[k] += points_[k].stress_change(deformation_by(amplitude, k));
    return -0.5 * dot(push, amplitude);
  }

 private:
  const SixNodeTriangle& triangle_;
  ElasticPoint points_[3];
  Vec2 gradients_[3];
  double hourglass_;
};

namespace detail {

/// One step of Newton's method with backtracking, without a branch. The law must be applied before the next. One of
/// under `last` is the last.
template <bool is_ring>
PLIANT_SHARED PLIANT_INLINE inline void iterate_bubble(const Step& step, int row, int e0, int e1, int e2, double last) {
  // Steps, as strains. A short one needs no check of the energy, and a long one must not invert an element.
  constexpr double safe = 1e-3;
  constexpr double longest = 0.5;
  ElementScratch& found = step.scratch.elements;
  BubbleScratch& own = found.bubbles;
  const auto for_corners = [&](const auto& visit) PLIANT_INLINE {
    visit(e0, bubble_gradient(step.rest_shapes.inverse_rest[e0], 0));
    visit(e1, bubble_gradient(step.rest_shapes.inverse_rest[e1], 1));
    visit(e2, bubble_gradient(step.rest_shapes.inverse_rest[e2], 2));
  };

  double hourglass = 0;
  double energy = 0;
  double sensitivity = 0;  // the most that a unit step strains an element from its present shape, squared
  Vec2 gradient;
  Mat2 exact;
  Mat2 convex;
  for_corners([&](int e, const Vec2& g) PLIANT_INLINE {
    const Mat2 f = found.f[e];
    const Vec2 p = f * g;
    const Vec2 q = cofactor(f) * g;
    const double shear = found.shear[e] * squared_norm(g);
    hourglass += hourglass_stiffness(step, e, g);
    energy += found.energy[e];
    sensitivity = max(sensitivity, squared_norm(q) / square(determinant(f)));
    gradient += found.shear[e] * p + found.twist[e] * q;
    exact += scaling(shear) + outer(p, found.stretching[e] * p + found.mixed[e] * q) +
             outer(q, found.mixed[e] * p + found.swelling[e] * q);
    convex += scaling(abs(shear) + abs(found.stretching[e]) * squared_norm(p)) + outer(q, abs(found.swelling[e]) * q);
    if constexpr (is_ring) {
      constexpr double lift = QuadraticTriangles::bubble_value;
      const HoopPoint hoop = HoopPoint::at(found, e);
      const Mat2 block = hoop.block(f, {g, lift}, {g, lift});
      sensitivity = max(sensitivity, square(lift / hoop.radius));
      gradient.x += lift * hoop.force;
      exact += block;
      convex += scaling(abs(block.xx) + abs(block.xy));
    }
  });
  energy += 0.5 * hourglass * squared_norm(own.amplitude(row));
  gradient += hourglass * own.amplitude(row);

  const bool is_convex =
      min(exact.xx + hourglass, (exact.xx + hourglass) * (exact.yy + hourglass) - square(exact.xy)) > 0;
  const double xx = hourglass + (is_convex ? exact.xx : convex.xx);
  const double xy = is_convex ? exact.xy : convex.xy;
  const double yy = hourglass + (is_convex ? exact.yy : convex.yy);
  const Vec2 newton = (1 / (xy * xy - xx * yy)) * (Mat2{yy, -xy, -xy, xx} * gradient);
  const double strain = sqrt(squared_norm(newton) * sensitivity);
  const double share = longest / max(strain, longest);

  const double before = own.strain[row];
  const bool retreats = (before >= safe) & !(energy < own.energy[row]);
  const Vec2 half = {0.5 * own.step_x[row], 0.5 * own.step_y[row]};
  const Vec2 ahead = share * newton;
  const Vec2 change{before < 0 ? 0 : retreats ? -half.x : ahead.x, before < 0 ? 0 : retreats ? -half.y : ahead.y};
  own.step_x[row] = retreats ? half.x : ahead.x;
  own.step_y[row] = retreats ? half.y : ahead.y;
  const bool goes_on = (before >= 0) & (strain > last);
  own.strain[row] = retreats ? before / 2 : goes_on ? min(strain, longest) : -1;
  own.energy[row] = retreats ? own.energy[row] : energy;
  own.hourglass[row] = hourglass;
  own.x[row] += change.x;
  own.y[row] += change.y;
  for_corners([&](int e, const Vec2& g) PLIANT_INLINE {
    found.f.set(e, found.f[e] + outer(change, g));
    if constexpr (is_ring) found.radius[e] += QuadraticTriangles::bubble_value * change.x;
  });
}

}  // namespace detail

/// From F as the nodes alone give it, with the laws applied.
PLIANT_STAGE void settle_bubbles(const auto& team, const Step& step) {
  const Elements& elements = step.model.elements;
  const auto is_pending = [&](int row) { return step.scratch.elements.bubbles.strain[row] >= 0; };
  for (const BubbleRun& run : elements.groups.bubble_runs) {
    // A step leaves its square, which the bulk modulus turns into a stress.
    const double bulk = 1 + abs(elements.block_of(run.first[0]).law.lambda);
    const double last = max(1e-3 * sqrt(step.model.solver.tolerance / bulk), 1e-7);
    const auto iterate = [&](Range rows) {
      const int skipped = rows.first - run.rows.first;
      const auto one_round = [&](auto is_ring) {
        return [&step, rows, last, e0 = run.first[0] + skipped, e1 = run.first[1] + skipped,
                e2 = run.first[2] + skipped](int i) PLIANT_INLINE {
          detail::iterate_bubble<decltype(is_ring)::value>(step, rows.first + i, e0 + i, e1 + i, e2 + i, last);
        };
      };
      step.model.is_axisymmetric ? team.for_each(rows.count, one_round(std::true_type{}))
                                 : team.stream(rows.count, one_round(std::false_type{}));
      for (const int first : run.first) apply_law(team, step, elements.block_of(first), {first + skipped, rows.count});
    };
    // In a distorted triangle the nodes alone may be past a law's limit, and Newton's method creeps along that wall.
    int rounds = 100;
    for (const int first : run.first) rounds = has_limit(elements.block_of(first).law) ? 2000 : rounds;
    for (int round = 0;
         round < rounds && team.any(run.rows.count, [&](int i) { return is_pending(run.rows.first + i); }); ++round)
      team.for_runs_where(run.rows, is_pending, iterate);
  }
}

}  // namespace pliant::core
