#pragma once

// The Model's elements. An element is one quadrature point: that of a linear triangle, of a quadrilateral, of a quarter
// of a six-node triangle, or of the triangle between the anchors of a rigid piece.

#include "math/real.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

/// Of a material that states none, in Pa.
inline constexpr double default_modulus = 1e6;

/// A material law, per unit of its shear modulus.
template <class T>
struct LawOf {
  static constexpr int most_constants = 6;

  int kind = 0;  ///< in terms/laws/kinds.hpp
  T lambda = 0;  ///< Lamé's, in three dimensions
  T constants[most_constants] = {};

  /// The same with each number mapped.
  PLIANT_SHARED auto map(const auto& to) const {
    LawOf<decltype(to(lambda))> result{kind, to(lambda)};
    for (int i = 0; i < most_constants; ++i) result.constants[i] = to(constants[i]);
    return result;
  }
  LawOf<double> plain() const {
    return map([](T x) { return core::plain(x); });
  }
};

/// Neighbouring elements of one shape and one material, which a loop can treat alike.
template <class T>
struct ElementBlockOf {
  Range elements;
  LawOf<T> law;
  int material = 0;  ///< in the Layout
};

struct SixNodeTriangle {
  int nodes[6] = {};     ///< the corners, and then the middles of the sides that start at them
  int elements[4] = {};  ///< at its corners, and then in its middle; -1 for one that is rigid
  /// In one material the middle has no weight, which leaves Gauss's three-point rule. It is exact for quadratics, and
  /// a fourth constraint on the area would lock a curved triangle.
  int weighted_points = 4;
  int has_bubble = 0;  ///< not a bool, whose padding would keep a Pool from sharing the table
};

/// Six-node triangles with bubbles, whose elements at each corner are consecutive too, so that loops over them
/// vectorise.
struct BubbleRun {
  Range rows;
  int first[3] = {};  ///< the elements of its first row
};

/// A quadrilateral at a re-entrant corner, with the shares of its stiffness that it loses there.
template <class T>
struct CornerCellOf {
  int element = 0;
  Vector2<T> axis;     ///< the direction of ξ as built
  Vector2<T> shear;    ///< against a stretch of one axis that shortens the other, and against a change of their angle
  Vector2<T> bending;  ///< against q
};

/// The elements come in the order: linear, quadrilateral, rigid, quadratic. Of the first two, the viscous come last.
struct ElementGroups {
  Range linear;
  Range viscous_linear;
  Range quadrilaterals;
  Range viscous_quadrilaterals;
  Range rigid;
  Range quarters;  ///< of the six-node triangles
  Array<SixNodeTriangle> quadratic;
  Range viscous_quadratic;  ///< in `quadratic`
  Array<BubbleRun> bubble_runs;
  Array<int> quarter_of;  ///< per element of `quarters`: 4 times its triangle, plus its place in it
};

/// A soft element of any shape, with all of its points (terms/elements/cell_term.hpp).
struct Cell {
  int width = 0;         ///< how many nodes it has
  int nodes[6] = {};     ///< the last is repeated
  int elements[4] = {};  ///< at its points, or -1
  int bubble = -1;       ///< its six-node triangle, if that has one
};

/// A family of cords.
template <class T>
struct FiberOf {
  Vector2<T> direction;  ///< the part of its unit vector that is in the plane,
  T winding = 0;         ///< and the part that goes round the axis
  T modulus = 0;         ///< in the Model, per unit of the material's shear modulus
};

template <class T>
struct ReinforcementOf {
  Array<FiberOf<T>> fibers;
  Array<Range> of_material;
  Array<Cell> cells;
};

/// Empty unless the scene is axisymmetric.
struct Rings {
  Array<Cell> cells;
  Array<Cell> viscous_cells;
  Array<int> fixed_radii;  ///< the free nodes that keep theirs,
  double stiffness = 0;    ///< and how firmly, Pa
};

template <class T>
struct RestShapesOf {
  Matrices<T> inverse_rest;  ///< of the Jacobian ∂X/∂ξ, whose columns in a linear triangle are X₁ − X₀ and X₂ − X₀
  Array<T> area;    ///< the whole piece's for a rigid one; times its girth
  Array<T> radius;  ///< of a soft one in an axisymmetric scene; otherwise empty
};

template <class T>
struct ElementsOf : RestShapesOf<T> {
  Array<int> nodes[4];       ///< counter-clockwise; a triangle's last one twice
  Array<T> mu;               ///< the shear modulus, with E_scale and fill applied
  Array<double> lambda;      ///< as the plane feels it, for estimates of stiffness
  Array<T> bending_modulus;  ///< E′, against stress along one direction; empty if there is no quadrilateral
  Array<T> viscosity;        ///< likewise scaled, Pa s; empty if no element has any
  Array<ElementBlockOf<T>> blocks;
  Array<CornerCellOf<T>> corner_cells;
  ElementGroups groups;

  PLIANT_SHARED int count() const { return mu.size(); }
  PLIANT_SHARED const RestShapesOf<T>& as_built() const { return *this; }
  ElementsOf<double> plain() const {
    return {core::plain(as_built()),
            {nodes[0], nodes[1], nodes[2], nodes[3]},
            core::plain(mu),
            lambda,
            core::plain(bending_modulus),
            core::plain(viscosity),
            core::plain(blocks),
            core::plain(corner_cells),
            groups};
  }
  PLIANT_SHARED const ElementBlockOf<T>& block_of(int e) const {
    const ElementBlockOf<T>* first = blocks.begin();
    for (int left = blocks.size(); left > 1; left -= left / 2) {
      if (first[left / 2].elements.first <= e) first += left / 2;
    }
    return *first;
  }
};

/// The cell of a soft element.
template <class T>
PLIANT_SHARED Cell cell_of(const ElementsOf<T>& elements, int e) {
  const ElementGroups& groups = elements.groups;
  Cell cell{groups.quadrilaterals.contains(e) ? 4 : 3, {}, {e, -1, -1, -1}};
  for (int k = 0; k < 6; ++k) cell.nodes[k] = elements.nodes[min(k, 3)][e];
  if (!groups.quarters.contains(e)) return cell;
  const int row = groups.quarter_of[e - groups.quarters.first] / 4;
  const SixNodeTriangle& triangle = groups.quadratic[row];
  cell = {6, {}, {}, triangle.has_bubble ? row : -1};
  for (int k = 0; k < 6; ++k) cell.nodes[k] = triangle.nodes[k];
  for (int k = 0; k < 4; ++k) cell.elements[k] = triangle.elements[k];
  return cell;
}

/// Those with an element that passes a test.
template <class T>
std::vector<Cell> cells_where(const ElementsOf<T>& elements, const auto& test) {
  std::vector<Cell> cells;
  for (int e = 0; e < elements.groups.rigid.first; ++e) {
    if (test(e)) cells.push_back(cell_of(elements, e));
  }
  for (const SixNodeTriangle& triangle : elements.groups.quadratic) {
    const int* own = std::find_if(triangle.elements, triangle.elements + 4, [&](int e) { return e >= 0 && test(e); });
    if (own != triangle.elements + 4) cells.push_back(cell_of(elements, *own));
  }
  return cells;
}

using Law = LawOf<double>;
using ElementBlock = ElementBlockOf<double>;
using Elements = ElementsOf<double>;

}  // namespace pliant::core
