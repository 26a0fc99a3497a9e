#pragma once

// The elastic energy and gradient of all elements. It is done in two short passes, because in one long one the
// processor stands waiting for the logarithm.

#include "physics/elements.hpp"

namespace pliant::core {

struct ElementScratch {
  Vectors corners;  ///< the gradient at each corner
  Array<double> edges[4];
  Array<double> log_j;
  Array<double> inverse_j;
  Array<double> thinness;
  Array<double> squared_force;

  explicit ElementScratch(int count) : corners(3 * count), log_j(count) {
    edges[0] = edges[1] = edges[2] = edges[3] = inverse_j = thinness = squared_force = log_j;
  }
};

struct ElasticSummary {
  double energy = 0;
  double clearance = 0;        ///< no element is thinner than this
  double strongest_force = 0;  ///< of any element on its corners
};

template <class Team>
PLIANT_SHARED ElasticSummary evaluate_elements(const Team& team, const Elements& elements, const ElementView& view,
                                               const Vectors& x, ElementScratch& scratch) {
  const int count = elements.count();
  team.stream(count, [&](int e) PLIANT_INLINE {
    const ElasticTriangle<double> triangle = view.triangle(e, x);
    scratch.edges[0][e] = triangle.edges.xx;
    scratch.edges[1][e] = triangle.edges.xy;
    scratch.edges[2][e] = triangle.edges.yx;
    scratch.edges[3][e] = triangle.edges.yy;
    const Deformation<double> f = triangle.deformation();
    scratch.log_j[e] = f.log_j;
    scratch.inverse_j[e] = f.inverse_j;
    // No less than 1 / height², which is (edge / twice the area)².
    scratch.thinness[e] = 2 * squared_norm(triangle.edges) * square(f.inverse_j * determinant(triangle.inverse_rest));
  });

  double* corners = coordinates(scratch.corners);
  const double energy = team.sum(count, [&, count](int e) PLIANT_INLINE {
    const ElasticTriangle<double> triangle = view.triangle(e, ElementView::matrix_at(scratch.edges, e));
    const Deformation<double> f{triangle.edges * triangle.inverse_rest, scratch.log_j[e], scratch.inverse_j[e]};
    const Mat2 gradient = triangle.gradient(f);
    corners[2 * e] = -(gradient.xx + gradient.xy);
    corners[2 * e + 1] = -(gradient.yx + gradient.yy);
    corners[2 * (count + e)] = gradient.xx;
    corners[2 * (count + e) + 1] = gradient.yx;
    corners[2 * (2 * count + e)] = gradient.xy;
    corners[2 * (2 * count + e) + 1] = gradient.yy;
    scratch.squared_force[e] = squared_norm(gradient);
    return triangle.energy(f);
  });
  return {energy, 1 / sqrt(team.max(count, [&](int e) { return scratch.thinness[e]; })),
          sqrt(team.max(count, [&](int e) { return scratch.squared_force[e]; }))};
}

}  // namespace pliant::core
