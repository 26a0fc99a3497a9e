#pragma once

#include "sparse/matrix.hpp"
#include "terms/contact/surface_index.hpp"

namespace pliant::core {

/// Points that tend to turn as a whole: a rigid piece, or the soft part of a body that no hold keeps from turning.
struct Rotor {
  int tail = 0;  ///< two points far apart, which show its heading
  int head = 0;
  double negligible_turn = 0;  ///< rad
};

/// A body that no hold keeps from flying.
struct FreeBody {
  Range nodes;
  double mass = 0;
  double size = 0;  ///< the root of its area
};

/// How uncertain floats leave the energy, the force on a node, and the positions.
struct Rounding {
  double energy = 0;
  double force = 0;
  double length = 0;
};

/// How a term of the mesh lays out its fixed slots: slot k of a row is at row · row_stride + k · stride.
struct SlotLayout {
  int row_stride;
  int stride;
  int size;
};

/// Rows that are not vectorised write quickest side by side.
template <class Kind>
PLIANT_SHARED SlotLayout hessian_layout(int rows) {
  constexpr int blocks = Kind::width * (Kind::width + 1) / 2;
  return Kind::is_streamed ? SlotLayout{1, rows, blocks * rows} : SlotLayout{blocks, 1, blocks * rows};
}

/// Where the fixed slots of the mesh's terms belong. They count term after term. Without a matrix there are only those
/// of the gradient, whose slot k of a row is at k · rows + row.
struct Incidence {
  Lists<int> gradient_slots;  ///< per point
  Lists<int> diagonal_slots;  ///< per point
  /// The pairs of nodes that share a row, ascending, with a < b. Every Pattern starts with them.
  Array<Edge> links;
  Lists<int> link_slots;  ///< per link: twice each slot, plus 1 if it holds the block (b, a)

  explicit Incidence(const Model& model);
};

/// All that the solver works out once from a Model. Without a matrix there are no rotors.
struct Topology : Incidence {
  Array<int> constrained_links;  ///< those with an end that is not free
  Array<Edge> extra_links;       ///< between free points, from those and from the terms that always act
  int widest_row = 0;            ///< the most slots that a row of those terms fills
  Array<int> carried_index;      ///< per point: its entry in Model::carried, or -1
  Array<Vec2> mobility;          ///< per coordinate: 0 if it is prescribed, and otherwise 1
  Array<Vec2> error_weights;     ///< per coordinate, for the local error of the default integrator
  Array<FreeBody> free_bodies;   ///< likewise
  Array<Rotor> rotors;
  Lists<int> rotor_points;  ///< the free ones
  SurfaceIndex surface;
  /// Σ area · (μ + λ): rounding errors in the elastic energy are in proportion to it.
  double energy_scale = 0;
  double greatest_stiffness = 0;  ///< of any element or actuator, Pa
  Rounding single;                ///< zero in double precision

  explicit Topology(const Model& model) : Topology(model, Incidence(model)) {}
  Topology(const Model& model, Incidence incidence);
};

/// The sparsity pattern: the links of the mesh, of the actuators, of contact at and around these positions, and those
/// to be kept.
Pattern pattern_around(const Model& model, const Topology& topology, const Vectors& positions, const Array<Edge>& kept);

}  // namespace pliant::core
