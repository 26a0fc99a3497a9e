#pragma once

// The bilinear quadrilateral with one point and physical hourglass stabilisation (Belytschko and Bindeman, 1991). With
// ξ and η from −½ to ½, a cell is
//
//     x = its centre + J (ξ, η) + h ξ η,     h = x₀ − x₁ + x₂ − x₃.
//
// The law sees only J, so the cell has one constraint on its area, and does not lock. The hourglass mode h is bending:
// with q = J⁻¹ h, fibres along ξ are strained by q.x η, and those along η by q.y ξ. These get the energy of a beam,
// without the shear that makes a fully integrated cell stiff. No affine map changes q, so neither does a rigid motion,
// and a stretched wall grows softer in bending much as rubber does.

#include "terms/elements/shapes.hpp"

namespace pliant::core {

template <class T>
struct Hourglass {
  Matrix2<T> inverse_jacobian;
  Vector2<T> q;
};

/// An energy of a cell's hourglass mode, with its derivatives by q.
template <class T>
struct Bending {
  Hourglass<T> mode;
  T energy{};
  Vector2<T> slope;
  Matrix2<T> curvature;
};

/// The elastic energy of bending, E′ A |q|² / 24. The corners have 1 ± t times the area at the centre, for the two
/// tapers t = (q.x ± q.y) / 2. Each t² counts as t² / (1 − t³²), which differs by nothing that matters until a corner
/// is about to fold, and then is a barrier.
template <class T>
PLIANT_SHARED PLIANT_INLINE inline Bending<T> elastic_bending(const Hourglass<T>& mode, T rigidity) {
  const auto of = [rigidity](T t) PLIANT_INLINE {
    const T e = square(square(square(square(t * t))));
    const T inverse = 1 / (1 - e);
    return Potential<T>{t * t, 2 * t * (1 + 15 * e) * inverse, (2 + e * (1116 + 930 * e)) * square(inverse)}.times(
        rigidity / 12 * inverse);
  };
  Potential<T> sum = of(0.5 * (mode.q.x + mode.q.y));
  Potential<T> difference = of(0.5 * (mode.q.x - mode.q.y));
  const T own = 0.25 * (sum.curvature + difference.curvature);
  const T mixed = 0.25 * (sum.curvature - difference.curvature);
  return {mode,
          sum.value + difference.value,
          T(0.5) * Vector2<T>{sum.slope + difference.slope, sum.slope - difference.slope},
          {own, mixed, mixed, own}};
}

/// Q1.
struct Quadrilaterals : OnePointShape {
  static constexpr int width = 4;

  template <class T, class Scalar>
  PLIANT_SHARED PLIANT_INLINE static Matrix2<Scalar> jacobian(const ElementsOf<T>& elements, int row,
                                                              const VectorsOf<Scalar>& x) {
    const Vector2<Scalar> rising = between(elements, row, 0, 2, x);
    const Vector2<Scalar> falling = between(elements, row, 3, 1, x);
    return Scalar(0.5) * from_columns(rising + falling, rising - falling);
  }

  /// h
  template <class T, class Scalar>
  PLIANT_SHARED PLIANT_INLINE static Vector2<Scalar> warp(const ElementsOf<T>& elements, int row,
                                                          const VectorsOf<Scalar>& x) {
    return between(elements, row, 3, 2, x) - between(elements, row, 0, 1, x);
  }

  template <class T, class Scalar>
  PLIANT_SHARED PLIANT_INLINE static Hourglass<Scalar> hourglass(const ElementsOf<T>& elements, int row,
                                                                 const VectorsOf<Scalar>& x) {
    const Matrix2<Scalar> inverse_jacobian = inverse(jacobian(elements, row, x));
    return {inverse_jacobian, inverse_jacobian * warp(elements, row, x)};
  }

  template <class T>
  PLIANT_SHARED PLIANT_INLINE static void for_corners(const ElementsOf<T>& elements, int row, const auto& visit) {
    const auto corner = [&](int k) PLIANT_INLINE {
      visit([&](const Vectors& x) PLIANT_INLINE {
        return from_columns(between(elements, row, k, (k + 1) % 4, x), between(elements, row, k, (k + 3) % 4, x));
      });
    };
    corner(0);
    corner(1);
    corner(2);
    corner(3);
  }

  template <class T, class Visit>
  PLIANT_SHARED PLIANT_INLINE static void for_points(const ElementsOf<T>& elements, int row, const Visit& visit) {
    visit(row, [&](const auto& x) PLIANT_INLINE { return jacobian(elements, row, x); });
  }

  /// Adds a row, given what acts at its point as at(element, jacobian), and what resists its bending.
  template <class T, class Sink, class At>
  PLIANT_SHARED PLIANT_INLINE static void add(const ElementsOf<T>& elements, int row, Sink& sink, const At& at,
                                              Bending<T> bending = {}) {
    // Nothing here is const or in an array, or GCC would keep it in memory and the loop would not vectorise.
    auto point = at(row, [&](const auto& x) PLIANT_INLINE { return jacobian(elements, row, x); });
    Matrix2<T> to_space = transpose(bending.mode.inverse_jacobian);
    Vector2<T> push = to_space * bending.slope;
    Matrix2<T> g = point.gradient();
    const auto corner = [&](int k, double xi, double eta) PLIANT_INLINE {
      const Vector2<T> shape{xi, eta};
      Corner<T> made{node(elements, row, k), 4 * xi * eta - dot(shape, bending.mode.q), to_space * shape};
      sink.gradient(made.node, g * shape + made.weight * push);
      return made;
    };
    sink.energy(point.energy() + bending.energy);
    Corner<T> a = corner(0, -0.5, -0.5);
    Corner<T> b = corner(1, 0.5, -0.5);
    Corner<T> c = corner(2, 0.5, 0.5);
    Corner<T> d = corner(3, -0.5, 0.5);

    if constexpr (Sink::wants_hessian) {
      // At the centre, opposite corners have opposite shape-function gradients.
      JacobianHessian<T> h = point.hessian(sink.convexity);
      Matrix2<T> rising = T(0.25) * ((h.first + h.second) + (h.mixed + transpose(h.mixed)));
      Matrix2<T> falling = T(0.25) * ((h.first + h.second) - (h.mixed + transpose(h.mixed)));
      Matrix2<T> across = T(0.25) * ((h.second - h.first) + (h.mixed - transpose(h.mixed)));
      Matrix2<T> stiffness = to_space * bending.curvature * bending.mode.inverse_jacobian;
      Vector2<T> load = T(1 - sink.convexity) * push;
      const auto give = [&](const Corner<T>& i, const Corner<T>& j, const Matrix2<T>& centre) PLIANT_INLINE {
        sink.hessian(i.node, j.node,
                     centre + (i.weight * j.weight) * stiffness -
                         (outer(i.weight * j.gradient, load) + outer(load, j.weight * i.gradient)));
      };
      give(a, a, rising);
      give(a, b, across);
      give(a, c, -rising);
      give(a, d, -across);
      give(b, b, falling);
      give(b, c, -transpose(across));
      give(b, d, -falling);
      give(c, c, rising);
      give(c, d, across);
      give(d, d, falling);
    }
  }

 private:
  template <class T>
  struct Corner {
    int node;
    T weight;             ///< J δq = Σ weight · δx
    Vector2<T> gradient;  ///< of its shape function at the centre, by the present position
  };

  template <class T, class Scalar>
  PLIANT_SHARED PLIANT_INLINE static Vector2<Scalar> between(const ElementsOf<T>& elements, int row, int from, int to,
                                                             const VectorsOf<Scalar>& x) {
    // Indexing plain numbers is what compilers know how to gather.
    const Scalar* flat = coordinates(x);
    const int a = 2 * elements.nodes[from][row];
    const int b = 2 * elements.nodes[to][row];
    return {flat[b] - flat[a], (flat + 1)[b] - (flat + 1)[a]};
  }
};

}  // namespace pliant::core
