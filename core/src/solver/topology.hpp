#pragma once

#include "contact/surface_index.hpp"
#include "model/model.hpp"

namespace pliant::core {

/// Points that tend to turn as a whole: a rigid piece, or the soft part of a body that no hold keeps from turning.
struct Rotor {
  int tail = 0;  ///< two points far apart, which show its heading
  int head = 0;
  double negligible_turn = 0;  ///< rad
};

/// How uncertain floats leave the energy, the force on a node, and the positions.
struct Rounding {
  double energy = 0;
  double force = 0;
  double length = 0;
};

/// Constant look-ups that let points and links gather from elements, in a fixed order and without atomics.
/// They follow from the elements' nodes and the number of points. "pncg" has no links.
struct Incidence {
  /// Per point, the corners that it is. Corner k of element e is k · (number of elements) + e.
  Lists<int> corners;
  /// The elements' edges, ascending, with a < b. Every Pattern starts with them.
  Array<Edge> links;
  /// Per link, the element sides on it: twice their number, counted as corners are, plus 1 if one starts at the link's
  /// b.
  Lists<int> sides;
  Lists<int> links_at;  ///< per point

  explicit Incidence(const Model& model);
};

/// All that the solver works out once from a Model. "pncg" has no rotors.
struct Topology : Incidence {
  /// The links with an end that is not free.
  Array<int> constrained_links;
  /// Per point: its entry in Model::carried, or -1.
  Array<int> carried_index;
  /// Per coordinate: 0 if it is prescribed, and otherwise 1.
  Array<Vec2> mobility;
  Array<Rotor> rotors;
  Lists<int> rotor_points;  ///< the free ones
  /// The tendons under length control.
  Array<int> stiff_tendons;
  SurfaceIndex surface;
  /// Σ area · (μ + λ): rounding errors in the elastic energy are in proportion to it.
  double energy_scale = 0;
  double greatest_stiffness = 0;  ///< of any element or actuator, Pa
  Rounding single;                ///< zero in double precision

  explicit Topology(const Model& model) : Topology(model, Incidence(model)) {}
  Topology(const Model& model, Incidence incidence);
};

}  // namespace pliant::core
