#pragma once

// The Model's elements as one step sees them, with the rest shapes that active material has then.

#include "model/model.hpp"
#include "physics/triangle.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

/// Scratch for the stretched rest shapes; empty if the model has no active material.
template <class T>
struct ActiveShapesOf {
  Array<T> inverse_rest[4];
  Array<T> area;

  ActiveShapesOf() = default;
  explicit ActiveShapesOf(const ModelOf<T>& model) : area(model.active_regions.empty() ? 0 : model.elements.count()) {
    for (Array<T>& entry : inverse_rest) entry = area;
  }
};

template <class T>
class ElementViewOf {
 public:
  PLIANT_SHARED ElementViewOf(const ElementsOf<T>& elements, const ActiveShapesOf<T>& active)
      : elements_(elements),
        inverse_rest_(active.area.empty() ? elements.inverse_rest : active.inverse_rest),
        area_(active.area.empty() ? elements.area : active.area) {}

  [[nodiscard]] PLIANT_SHARED ElasticTriangle<T> triangle(int e, const VectorsOf<T>& x) const {
    return triangle(e, edges_of(elements_, e, x));
  }
  [[nodiscard]] PLIANT_SHARED ElasticTriangle<T> triangle(int e, const Matrix2<T>& edges) const {
    return {edges, matrix_at(inverse_rest_, e), area_[e], {elements_.mu[e], elements_.lambda[e]}};
  }

  /// The columns x₁ − x₀ and x₂ − x₀.
  PLIANT_SHARED static Matrix2<T> edges_of(const ElementsOf<T>& elements, int e, const VectorsOf<T>& x) {
    // Indexing plain numbers is what compilers know how to gather.
    const T* flat = coordinates(x);
    const int a = 2 * elements.nodes[0][e];
    const int b = 2 * elements.nodes[1][e];
    const int c = 2 * elements.nodes[2][e];
    return {flat[b] - flat[a], flat[c] - flat[a], (flat + 1)[b] - (flat + 1)[a], (flat + 1)[c] - (flat + 1)[a]};
  }

  template <class Entry>
  PLIANT_SHARED static Matrix2<Entry> matrix_at(const Array<Entry>* entries, int e) {
    return {entries[0][e], entries[1][e], entries[2][e], entries[3][e]};
  }

 private:
  const ElementsOf<T>& elements_;
  const Array<T>* inverse_rest_;
  const Array<T>& area_;
};

using ActiveShapes = ActiveShapesOf<double>;
using ElementView = ElementViewOf<double>;

/// The same in floats, with no stiffness in the elements of rigid pieces.
struct NarrowElements {
  Array<float> inverse_rest[4];
  Array<float> area;
  Array<float> mu;
  Array<float> lambda;

  explicit NarrowElements(int count) : area(count) {
    inverse_rest[0] = inverse_rest[1] = inverse_rest[2] = inverse_rest[3] = mu = lambda = area;
  }

  [[nodiscard]] PLIANT_SHARED ElasticTriangle<float> triangle(int e, const Matrix2<float>& edges) const {
    return {edges, ElementView::matrix_at(inverse_rest, e), area[e], {mu[e], lambda[e]}};
  }

  template <class Team>
  PLIANT_SHARED void fill(const Team& team, const Model& model, const ElementView& view) {
    if (area.empty()) return;
    team.for_each(area.size(), [&](int e) {
      const ElasticTriangle<double> wide = view.triangle(e, Mat2{});
      const Matrix2<float> narrow = rounded_to<float>(wide.inverse_rest);
      inverse_rest[0][e] = narrow.xx;
      inverse_rest[1][e] = narrow.xy;
      inverse_rest[2][e] = narrow.yx;
      inverse_rest[3][e] = narrow.yy;
      area[e] = static_cast<float>(wide.area);
      mu[e] = static_cast<float>(wide.material.mu);
      lambda[e] = static_cast<float>(wide.material.lambda);
    });
    team.for_each(model.pieces.size(), [&](int p) { area[model.pieces[p].element] = 0; });
  }
};

template <class Team, class T>
PLIANT_SHARED void stretch_rest_shapes(const Team& team, const ModelOf<T>& model, const Array<T>& channels,
                                       ActiveShapesOf<T>& shapes) {
  team.stream(shapes.area.size(), [&](int e) {
    for (int k = 0; k < 4; ++k) shapes.inverse_rest[k][e] = model.elements.inverse_rest[k][e];
    shapes.area[e] = model.elements.area[e];
  });
  // Where regions overlap A = A₁ A₂ …, so F A⁻¹ takes the last one first.
  for (int r = model.active_regions.size() - 1; r >= 0; --r) {
    const ActiveRegionOf<T>& region = model.active_regions[r];
    const Matrix2<T> stretch = active_stretch(region.fiber, channels[region.stretch], channels[region.transverse]);
    const Matrix2<T> unstretch = inverse(stretch);
    const T growth = determinant(stretch);
    team.for_each(region.elements.count, [&](int i) {
      const int e = model.active_elements[region.elements.first + i];
      const Matrix2<T> product = ElementView::matrix_at(shapes.inverse_rest, e) * unstretch;
      shapes.inverse_rest[0][e] = product.xx;
      shapes.inverse_rest[1][e] = product.xy;
      shapes.inverse_rest[2][e] = product.yx;
      shapes.inverse_rest[3][e] = product.yy;
      shapes.area[e] *= growth;
    });
  }
}

}  // namespace pliant::core
