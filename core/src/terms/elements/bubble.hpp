#pragma once

// In plane strain a six-node triangle may also move by a cubic bubble, which is zero on its sides (Crouzeix and
// Raviart, 1973). Six nodes alone have too few motions that keep the area, and nearly incompressible material would
// lock. The bubble has no mass and no viscosity, so static condensation removes it from the step: its amplitude is
// always that of least elastic energy. It is level at the middle point, so only the three corner elements feel it.

#include "terms/elements/constitutive.hpp"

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
      : step_(step), triangle_(step.model.elements.groups.quadratic[row]), state_(step.scratch.elements.bubbles[row]) {
    for (int k = 0; k < 3; ++k) {
      points_[k] = ElasticPoint::at(step, triangle_.elements[k]);
      gradients_[k] = bubble_gradient(points_[k].inverse_rest, k);
      hourglass_ += hourglass_stiffness(step, triangle_.elements[k], gradients_[k]);
    }
  }

  PLIANT_SHARED double hourglass_energy() const { return 0.5 * hourglass_ * squared_norm(state_.amplitude); }

  /// The inverse of the energy's second derivative by the amplitude; zero unless that is positive definite.
  PLIANT_SHARED Mat2 compliance(double convexity) const {
    Mat2 total = scaling(hourglass_);
    for (int k = 0; k < 3; ++k) total += points_[k].block(tangent(k, convexity), gradients_[k], gradients_[k]);
    return total.xx > 0 && determinant(total) > 0 ? inverse(total) : Mat2{};
  }

  /// Turns the Hessian of the nodes into its Schur complement.
  PLIANT_STAGE void condense(Mat2 (&blocks)[6][6], double convexity) const {
    Mat2 couplings[6];
    for (int k = 0; k < 3; ++k) {
      const Tangent t = tangent(k, convexity);
      for (int node = 0; node < 6; ++node) {
        const Vec2 shape = transpose(points_[k].inverse_rest) * QuadraticTriangles::shape_gradient(k, node);
        couplings[node] += points_[k].block(t, gradients_[k], shape);
      }
    }
    const Mat2 inverse_stiffness = compliance(convexity);
    for (int a = 0; a < 6; ++a) {
      const Mat2 left = transpose(couplings[a]) * inverse_stiffness;
      for (int b = a; b < 6; ++b) blocks[a][b] -= left * couplings[b];
    }
  }

  /// How the amplitude follows a small move of the nodes.
  PLIANT_SHARED Vec2 response_to(const Vectors& move) const {
    Vec2 push;
    for (int k = 0; k < 3; ++k) {
      const Mat2 df = QuadraticTriangles::jacobian(triangle_, k, move) * points_[k].inverse_rest;
      push += points_[k].stress_change(df) * gradients_[k];
    }
    return -(compliance(0) * push);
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
    const Vec2 amplitude = -(compliance(0) * push);
    for (int k = 0; k < 3; ++k) stresses[k] += points_[k].stress_change(deformation_by(amplitude, k));
    return -0.5 * dot(push, amplitude);
  }

  /// One step of Newton's method with backtracking. The law must be applied before the next.
  PLIANT_SHARED void iterate() const {
    // Steps, as strains. A short one needs no check of the energy, and a long one must not invert an element.
    constexpr double last = 1e-7;
    constexpr double safe = 1e-3;
    constexpr double longest = 0.5;
    const double energy = hourglass_energy() + points_[0].energy() + points_[1].energy() + points_[2].energy();
    if (state_.strain >= safe && !(energy < state_.energy)) {
      state_.step = 0.5 * state_.step;
      state_.strain /= 2;
      return move_by(-state_.step);
    }
    Vec2 gradient = hourglass_ * state_.amplitude;
    double sensitivity = 0;  // the most that a unit step strains an element from its present shape, squared
    for (int k = 0; k < 3; ++k) {
      gradient += points_[k].stress() * gradients_[k];
      sensitivity =
          max(sensitivity, squared_norm(cofactor(points_[k].f) * gradients_[k]) / square(determinant(points_[k].f)));
    }
    state_.compliance = compliance(0);
    if (state_.compliance.xx == 0) state_.compliance = compliance(1);
    const Vec2 newton = -(state_.compliance * gradient);
    const double strain = sqrt(squared_norm(newton) * sensitivity);
    state_.step = strain > longest ? (longest / strain) * newton : newton;
    state_.strain = strain > last ? min(strain, longest) : -1;
    state_.energy = energy;
    move_by(state_.step);
  }

 private:
  PLIANT_SHARED Tangent tangent(int k, double convexity) const {
    return convexity > 0 ? points_[k].tangent.projected(convexity) : points_[k].tangent;
  }

  PLIANT_SHARED void move_by(const Vec2& change) const {
    state_.amplitude += change;
    for (int k = 0; k < 3; ++k) {
      step_.scratch.elements.f.set(triangle_.elements[k], points_[k].f + outer(change, gradients_[k]));
    }
  }

  const Step& step_;
  const SixNodeTriangle& triangle_;
  BubbleState& state_;
  ElasticPoint points_[3];
  Vec2 gradients_[3];
  double hourglass_ = 0;
};

/// Takes each bubble that has not converged a step further, and marks its elements as pending.
PLIANT_STAGE void iterate_bubbles(const auto& team, const Step& step) {
  ElementScratch& found = step.scratch.elements;
  team.for_each(found.bubbles.size(), [&](int row) {
    const SixNodeTriangle& triangle = step.model.elements.groups.quadratic[row];
    if (!triangle.has_bubble) return;
    const bool is_pending = found.bubbles[row].strain >= 0;
    for (int k = 0; k < 3; ++k) found.pending[triangle.elements[k]] = is_pending ? 1 : 0;
    if (is_pending) Bubble(step, row).iterate();
  });
}

}  // namespace pliant::core
