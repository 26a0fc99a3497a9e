#pragma once

// How the mesh's forces depend on each element's material and rest shape.

#include "math/dual.hpp"
#include "physics/elements.hpp"
#include "team/solo.hpp"

namespace pliant::core {

/// The derivatives of weights · (the gradient of the elastic energy), for each element. Derivatives commute, so each is
/// the slope, along the weights, of the energy's derivative by that coefficient.
struct ElementAdjoints {
  Array<double> inverse_rest[4];
  Array<double> area;
  Array<double> mu;
  Array<double> lambda;

  explicit ElementAdjoints(int count) : area(count) {
    inverse_rest[0] = inverse_rest[1] = inverse_rest[2] = inverse_rest[3] = mu = lambda = area;
  }

  template <bool with_shapes>
  void find(const Elements& elements, const ElementView& view, const Vectors& x, const Vectors& weights) {
    Solo{}.stream(elements.count(), [&](int e) PLIANT_INLINE {
      const ElasticTriangle<double> still = view.triangle(e, x);
      const ElasticTriangle<Dual> triangle{with_slope(still.edges, ElementView::edges_of(elements, e, weights)),
                                           with_slope(still.inverse_rest, {}),
                                           still.area,
                                           {still.material.mu, still.material.lambda}};
      const Deformation<Dual> f = triangle.deformation();
      // The energy is linear in the material's constants, and in the area.
      mu[e] = still.area * NeoHookean<Dual>{1, 0}.energy_density(f).slope;
      lambda[e] = still.area * NeoHookean<Dual>{0, 1}.energy_density(f).slope;
      if constexpr (with_shapes) {
        area[e] = triangle.material.energy_density(f).slope;
        const Matrix2<Dual> by_rest = triangle.rest_gradient(f);
        inverse_rest[0][e] = by_rest.xx.slope;
        inverse_rest[1][e] = by_rest.xy.slope;
        inverse_rest[2][e] = by_rest.yx.slope;
        inverse_rest[3][e] = by_rest.yy.slope;
      }
    });
  }
};

}  // namespace pliant::core
