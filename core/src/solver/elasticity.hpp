#pragma once

// The elastic energy, gradient and curvature of all elements.
//
// In single precision the soft elements are worked out in floats. Their edges and areas are formed in double, so the
// error does not grow with the distance from the origin, and what they give is added up in double. Rigid pieces stay in
// double: at their modulus, the rounding of a float would outweigh them.

#include "physics/elements.hpp"

namespace pliant::core {

/// What the last evaluation found for each element.
template <class T>
struct Strains {
  Array<T> edges[4];
  Array<T> log_j;
  Array<T> inverse_j;
  Array<T> thinness;
  Array<T> squared_force;

  explicit Strains(int count) : log_j(count) {
    edges[0] = edges[1] = edges[2] = edges[3] = inverse_j = thinness = squared_force = log_j;
  }

  [[nodiscard]] PLIANT_SHARED Deformation<T> deformation(int e, const ElasticTriangle<T>& triangle) const {
    return {triangle.edges * triangle.inverse_rest, log_j[e], inverse_j[e]};
  }
};

/// Only the arrays of the scene's precision have any length.
struct ElementScratch {
  Vectors corners;  ///< the gradient at each corner
  Vectors bubbles;  ///< their amplitudes, by Stencil::bubble
  Strains<double> wide;
  Strains<float> narrow;
  NarrowElements constants;

  explicit ElementScratch(const Model& model)
      : corners(model.elements.widest * model.elements.count()),
        bubbles(model.elements.widest > 3 ? model.elements.count() : 0),
        wide(model.solver.is_single() ? 0 : model.elements.count()),
        narrow(model.elements.count() - wide.log_j.size()),
        constants(narrow.log_j.size()) {}
};

struct ElasticSummary {
  double energy = 0;
  double clearance = 0;        ///< no element is thinner than this
  double strongest_force = 0;  ///< of any element on its corners
};

namespace detail {

template <class T>
PLIANT_SHARED void store_corners(double* corners, int count, int e, const Matrix2<T>& gradient) {
  corners[2 * e] = -(double{gradient.xx} + gradient.xy);
  corners[2 * e + 1] = -(double{gradient.yx} + gradient.yy);
  corners[2 * (count + e)] = gradient.xx;
  corners[2 * (count + e) + 1] = gradient.yx;
  corners[2 * (2 * count + e)] = gradient.xy;
  corners[2 * (2 * count + e) + 1] = gradient.yy;
}

/// J. In floats, the area of a crushed element would be lost in rounding, and its sign with it.
PLIANT_SHARED inline float area_ratio(const ElasticTriangle<float>& triangle, const Mat2& exact_edges) {
  return static_cast<float>(determinant(exact_edges)) * determinant(triangle.inverse_rest);
}
PLIANT_SHARED inline double area_ratio(const ElasticTriangle<double>& triangle, const Mat2& edges) {
  return determinant(edges * triangle.inverse_rest);
}

/// Two short passes, because in one long one the processor stands waiting for the logarithm.
template <class Team, class View, class T>
PLIANT_SHARED ElasticSummary evaluate_in(const Team& team, const Elements& elements, const View& view, const Vectors& x,
                                         Strains<T>& strains, double* corners) {
  const int count = elements.count();
  team.stream(count, [&](int e) PLIANT_INLINE {
    const Mat2 edges = ElementView::edges_of(elements, e, x);
    const ElasticTriangle<T> triangle = view.triangle(e, rounded_to<T>(edges));
    strains.edges[0][e] = triangle.edges.xx;
    strains.edges[1][e] = triangle.edges.xy;
    strains.edges[2][e] = triangle.edges.yx;
    strains.edges[3][e] = triangle.edges.yy;
    const T j = area_ratio(triangle, edges);
    const T inverse_j = 1 / j;
    strains.log_j[e] = log_of_positive(j);
    strains.inverse_j[e] = inverse_j;
    // No less than 1 / height², which is (edge / twice the area)².
    strains.thinness[e] = 2 * squared_norm(triangle.edges) * square(inverse_j * determinant(triangle.inverse_rest));
  });

  const double energy = team.sum(count, [&, count, corners](int e) PLIANT_INLINE -> double {
    const ElasticTriangle<T> triangle = view.triangle(e, ElementView::matrix_at(strains.edges, e));
    const Deformation<T> f = strains.deformation(e, triangle);
    const Matrix2<T> gradient = triangle.gradient(f);
    store_corners(corners, count, e, gradient);
    strains.squared_force[e] = squared_norm(gradient);
    return triangle.energy(f);
  });
  return {energy, 1 / sqrt(team.max(count, [&](int e) -> double { return strains.thinness[e]; })),
          sqrt(team.max(count, [&](int e) -> double { return strains.squared_force[e]; }))};
}

template <class Team, class View, class T>
PLIANT_SHARED double curvature_in(const Team& team, const Elements& elements, const View& view,
                                  const Strains<T>& strains, const Vectors& move, double convexity) {
  return team.sum(elements.count(), [&, convexity](int e) PLIANT_INLINE -> double {
    const ElasticTriangle<T> triangle = view.triangle(e, ElementView::matrix_at(strains.edges, e));
    const Matrix2<T> change = rounded_to<T>(ElementView::edges_of(elements, e, move));
    return triangle.curvature(strains.deformation(e, triangle), change, convexity);
  });
}

}  // namespace detail

template <class Team>
PLIANT_STAGE ElasticSummary evaluate_elements(const Team& team, const Model& model, const ElementView& view,
                                              const Vectors& x, ElementScratch& scratch) {
  const Elements& elements = model.elements;
  double* corners = coordinates(scratch.corners);
  if (!model.solver.is_single()) return detail::evaluate_in(team, elements, view, x, scratch.wide, corners);

  ElasticSummary summary = detail::evaluate_in(team, elements, scratch.constants, x, scratch.narrow, corners);
  if (model.pieces.empty()) return summary;
  const auto piece = [&](int p) { return view.triangle(model.pieces[p].element, x); };
  summary.energy += team.sum(model.pieces.size(), [&](int p) { return piece(p).energy(); });
  const double squared_force = team.max(model.pieces.size(), [&](int p) {
    const Mat2 gradient = piece(p).gradient();
    detail::store_corners(corners, elements.count(), model.pieces[p].element, gradient);
    return squared_norm(gradient);
  });
  summary.strongest_force = max(summary.strongest_force, sqrt(squared_force));
  return summary;
}

/// The energy's second derivative along `move` at x, which must be where the elements were last evaluated.
template <class Team>
PLIANT_SHARED double elastic_curvature(const Team& team, const Model& model, const ElementView& view, const Vectors& x,
                                       const ElementScratch& scratch, const Vectors& move, double convexity) {
  const Elements& elements = model.elements;
  if (!model.solver.is_single()) return detail::curvature_in(team, elements, view, scratch.wide, move, convexity);

  const double soft = detail::curvature_in(team, elements, scratch.constants, scratch.narrow, move, convexity);
  if (model.pieces.empty()) return soft;
  return soft + team.sum(model.pieces.size(), [&](int p) {
    const int e = model.pieces[p].element;
    const ElasticTriangle<double> piece = view.triangle(e, x);
    return piece.curvature(piece.deformation(), ElementView::edges_of(elements, e, move), convexity);
  });
}

}  // namespace pliant::core
