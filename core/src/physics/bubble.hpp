#pragma once

// In plane strain a six-node triangle may also move by a cubic bubble, which is zero on its sides (Crouzeix and
// Raviart). Six nodes alone have too few motions that keep the area, and nearly incompressible material would lock. The
// bubble has no mass and no viscosity, so its amplitude is no unknown of the step: it is always that of least elastic
// energy.

#include "physics/elements.hpp"
#include "physics/hyperelastic.hpp"

namespace pliant::core {

/// The bubble's gradient by the rest position.
template <class T>
PLIANT_SHARED Vector2<T> bubble_slope(const Stencil& stencil, const ElasticTriangle<T>& shape) {
  return transpose(shape.inverse_rest) * constant<T>(stencil.bubble_slope());
}

/// The four points see only the linear part of that gradient, which the nodes could undo at no cost. The rest has ⅔ of
/// its mean square, and with this stiffness ½ μ F:F is integrated exactly.
template <class T>
PLIANT_SHARED T unsampled_stiffness(const Stencil& stencil, const ElasticTriangle<T>& shape) {
  return 2.0 / 3 * shape.material.mu * shape.area * squared_norm(bubble_slope(stencil, shape));
}

/// The three elements at a triangle's corners, at one amplitude. The middle one does not feel it.
template <class T>
class Bubble {
 public:
  PLIANT_STAGE Bubble(const ModelOf<T>& model, const ElementViewOf<T>& view, int first, const Matrix2<T> (&edges)[3],
                      const Vec2& amplitude)
      : corners_{{model, view, first, edges[0], amplitude},
                 {model, view, first + 1, edges[1], amplitude},
                 {model, view, first + 2, edges[2], amplitude}},
        amplitude_(constant<T>(amplitude)),
        unsampled_(corners_[0].unsampled + corners_[1].unsampled + corners_[2].unsampled) {}

  [[nodiscard]] PLIANT_SHARED T energy() const {
    T total = 0.5 * unsampled_ * squared_norm(amplitude_);
    for (const Corner& corner : corners_) total += corner.weight * corner.material.energy_density();
    return total;
  }

  /// The energy's derivative by the amplitude.
  [[nodiscard]] PLIANT_SHARED Vector2<T> gradient() const {
    Vector2<T> total = unsampled_ * amplitude_;
    for (const Corner& corner : corners_) total += corner.weight * (corner.material.stress() * corner.slope);
    return total;
  }

  /// The inverse of its second derivative; zero unless that is positive definite.
  [[nodiscard]] PLIANT_STAGE Matrix2<T> compliance(double convexity) const {
    Matrix2<T> total = scaling(unsampled_);
    for (const Corner& corner : corners_) total += corner.block(corner.slope, convexity);
    return total.xx > 0 && determinant(total) > 0 ? inverse(total) : Matrix2<T>{};
  }

  /// The Hessian's block between the amplitude and one node of the stencil.
  [[nodiscard]] PLIANT_STAGE Matrix2<T> coupling(int node, double convexity) const {
    Matrix2<T> total;
    for (const Corner& corner : corners_) {
      total += corner.block(transpose(corner.inverse_rest) * constant<T>(corner.stencil->slope(node)), convexity);
    }
    return total;
  }

  /// How a move of the nodes changes the gradient.
  [[nodiscard]] PLIANT_STAGE Vec2 push(const Vectors& move, double convexity) const {
    Vec2 total;
    for (const Corner& corner : corners_) {
      const Mat2 change = corner.stencil->edges(move) * corner.inverse_rest;
      total += corner.block({1, 0}, convexity) * Vec2{change.xx, change.yx} +
               corner.block({0, 1}, convexity) * Vec2{change.xy, change.yy};
    }
    return total;
  }

  /// The most that a unit change of the amplitude can strain an element, or change its area, from its present shape.
  [[nodiscard]] PLIANT_SHARED double sensitivity() const {
    double most = 0;
    for (const Corner& corner : corners_) {
      const Vector2<T> slope = transpose(inverse(corner.edges)) * constant<T>(corner.stencil->bubble_slope());
      most = max(most, plain(squared_norm(slope)));
    }
    return sqrt(most);
  }

 private:
  struct Corner {
    const Stencil* stencil;
    Matrix2<T> edges;
    Matrix2<T> inverse_rest;
    Vector2<T> slope;  ///< the bubble's, by the rest position
    T weight;
    T unsampled;
    Hyperelastic<T> material;

    PLIANT_SHARED Corner(const ModelOf<T>& model, const ElementViewOf<T>& view, int e, const Matrix2<T>& of_nodes,
                         const Vec2& amplitude)
        : Corner(model, model.elements.stencils[e],
                 view.triangle(e, model.elements.stencils[e].with_bubble(of_nodes, constant<T>(amplitude)))) {}

    PLIANT_SHARED Corner(const ModelOf<T>& model, const Stencil& of, const ElasticTriangle<T>& shape)
        : stencil(&of),
          edges(shape.edges),
          inverse_rest(shape.inverse_rest),
          slope(bubble_slope(of, shape)),
          weight(shape.material.mu * shape.area),
          unsampled(unsampled_stiffness(of, shape)),
          material(model.laws[of.law], edges * inverse_rest, false) {}

    [[nodiscard]] PLIANT_SHARED Matrix2<T> block(const Vector2<T>& other, double convexity) const {
      return weight * material.block(slope, other, convexity);
    }
  };

  Corner corners_[3];
  Vector2<T> amplitude_;
  T unsampled_;
};

/// The amplitude in the triangle whose elements start at `first`, by Newton's method from zero. The last step is taken
/// in T, and so carries the derivatives.
template <class T>
PLIANT_STAGE Vector2<T> settle_bubble(const ModelOf<T>& model, const ElementViewOf<T>& view, int first,
                                      const VectorsOf<T>& x) {
  // Steps, as strains. A short one needs no check of the energy, and a long one must not invert an element.
  constexpr double last = 1e-7;
  constexpr double safe = 1e-3;
  constexpr double longest = 0.5;
  const Stencil* stencils = &model.elements.stencils[first];
  const Matrix2<T> edges[3] = {stencils[0].edges(x), stencils[1].edges(x), stencils[2].edges(x)};
  Vec2 amplitude;
  Bubble<T> bubble(model, view, first, edges, amplitude);
  double limit = longest;
  for (int iteration = 0; iteration < 60; ++iteration) {
    Matrix2<T> compliance = bubble.compliance(0);
    if (compliance.xx == 0) compliance = bubble.compliance(1);
    const Vector2<T> newton = -(compliance * bubble.gradient());
    const Vec2 step{plain(newton.x), plain(newton.y)};
    const double strain = norm(step) * bubble.sensitivity();
    if (!(strain > last)) return constant<T>(amplitude) + newton;

    const double taken = min(strain, limit);
    const Vec2 next = amplitude + (taken / strain) * step;
    const Bubble<T> trial(model, view, first, edges, next);
    if (taken < safe || trial.energy() < bubble.energy()) {
      amplitude = next;
      bubble = trial;
      limit = longest;
    } else {
      limit = taken / 2;
    }
  }
  return constant<T>(amplitude);
}

PLIANT_SHARED inline Bubble<double> bubble_at(const Model& model, const ElementView& view, int first, const Vectors& x,
                                              const Vec2& amplitude) {
  const Stencil* stencils = &model.elements.stencils[first];
  return {model, view, first, {stencils[0].edges(x), stencils[1].edges(x), stencils[2].edges(x)}, amplitude};
}

/// The edges that element e's elastic energy sees.
template <class T>
PLIANT_SHARED Matrix2<T> settled_edges(const ModelOf<T>& model, const ElementViewOf<T>& view, int e,
                                       const VectorsOf<T>& x) {
  const Stencil& stencil = model.elements.stencils[e];
  if (!stencil.feels_bubble()) return stencil.edges(x);
  return stencil.with_bubble(stencil.edges(x), settle_bubble(model, view, stencil.bubble, x));
}

}  // namespace pliant::core
