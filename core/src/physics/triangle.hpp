#pragma once

// The elastic energy of a linear triangle.

#include "physics/neo_hookean.hpp"

namespace pliant::core {

template <class T>
struct ElasticTriangle {
  Matrix2<T> edges;  ///< the columns x₁ − x₀ and x₂ − x₀
  Matrix2<T> inverse_rest;
  T area;  ///< at rest
  NeoHookean<T> material;

  [[nodiscard]] PLIANT_SHARED Deformation<T> deformation() const { return Deformation<T>::of(edges * inverse_rest); }

  [[nodiscard]] PLIANT_SHARED T energy(const Deformation<T>& f) const { return area * material.energy_density(f); }
  [[nodiscard]] PLIANT_SHARED T energy() const { return energy(deformation()); }

  /// The columns are the gradients at nodes 1 and 2. Node 0 has minus their sum.
  [[nodiscard]] PLIANT_SHARED Matrix2<T> gradient(const Deformation<T>& f) const {
    return area * (material.stress(f) * transpose(inverse_rest));
  }
  [[nodiscard]] PLIANT_SHARED Matrix2<T> gradient() const { return gradient(deformation()); }

  /// The energy's derivative by `inverse_rest`.
  [[nodiscard]] PLIANT_SHARED Matrix2<T> rest_gradient(const Deformation<T>& f) const {
    return area * (transpose(edges) * material.stress(f));
  }

  /// The energy's second derivative along a change of the edges.
  [[nodiscard]] PLIANT_SHARED T curvature(const Deformation<T>& f, const Matrix2<T>& change, double convexity) const {
    const Tangent<T> tangent = material.tangent(f, convexity);
    const Matrix2<T> df = change * inverse_rest;
    const T swelling = trace(transpose(cofactor(f.gradient)) * df);
    return area *
           (tangent.shear * squared_norm(df) + tangent.bulk * square(swelling) + 2 * tangent.twist * determinant(df));
  }

  /// The blocks (0, 1), (1, 2) and (2, 0). Each row of blocks sums to zero, which gives the diagonal ones.
  struct Hessian {
    Matrix2<T> blocks[3];
  };
  [[nodiscard]] PLIANT_SHARED PLIANT_INLINE Hessian hessian(double convexity) const {
    const Matrix2<T> f = edges * inverse_rest;
    const Tangent<T> tangent = material.tangent(Deformation<T>::of(f), convexity);
    const T twist = area * tangent.twist * determinant(inverse_rest);
    // a and b are the gradients of two nodes' shape functions.
    const auto block = [&](const Vector2<T>& a, const Vector2<T>& b) {
      const T shear = area * tangent.shear * dot(a, b);
      return Matrix2<T>{shear, twist, -twist, shear} +
             outer((area * tangent.bulk) * (cofactor(f) * a), cofactor(f) * b);
    };
    const Vector2<T> first{inverse_rest.xx, inverse_rest.xy};
    const Vector2<T> second{inverse_rest.yx, inverse_rest.yy};
    const Vector2<T> zeroth = -(first + second);
    return {{block(zeroth, first), block(first, second), block(second, zeroth)}};
  }
};

/// The stretch A of active material. Its energy is that of a triangle whose rest shape has been mapped by A.
template <class T>
PLIANT_SHARED Matrix2<T> active_stretch(const Vector2<T>& fiber, T along, T across) {
  return scaling(across) + (along - across) * outer(fiber, fiber);
}

}  // namespace pliant::core
