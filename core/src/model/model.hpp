#pragma once

// The Model: everything about a scene that no step changes, as flat arrays.
//
// Its points are the nodes of all bodies, body after body in their own numbering, and then one point for each
// collider's centre or origin. A collider thus moves, and feels forces, just as a held node does. Then come the guides
// of penalty holds, and last the points that stand for cables' slips (terms/cable_friction.hpp).
// A "channel" is an index into the row of parameters and signals (scene/signals.hpp).
// What holds a number that parameters can change is a template on its type: double, or Real for the adjoint.

#include <numeric>

#include "math/shapes.hpp"
#include "model/elements.hpp"
#include "model/fluid.hpp"
#include "model/ledger.hpp"
#include "model/peak_table.hpp"
#include "model/penalty_hold.hpp"
#include "model/probe.hpp"
#include "model/settings.hpp"
#include "scene/signals.hpp"
#include "terms/actuators/kinds.hpp"

namespace pliant::core {

enum class Role : unsigned char {
  free,     ///< an unknown of the step
  held,     ///< prescribed: held nodes, kinematic bodies, colliders and guides
  carried,  ///< follows the three anchors of its rigid piece
};

/// One entry per point in each array.
template <class T>
struct PointTableOf {
  Array<Vector2<T>> rest;      ///< after the pose; a collider's place at t = 0
  Array<Vector2<T>> velocity;  ///< at t = 0; zero on held points
  Array<T> mass;               ///< lumped, kg/m; positive on every node, 0 for a collider
  Array<Role> role;
  Array<int> body;   ///< -1 for a collider
  Array<int> piece;  ///< the rigid piece, anchors included, or -1
  /// The drive that moves it, or -1. The nodes of a rigid piece whose anchors are all held share their drive.
  Array<int> drive;
  /// The force that scales a boundary node's barrier, N/m: a modulus times its share of the boundary.
  Array<T> firmness;
};

template <class T>
struct BodyOf {
  Range nodes;
  Range triangles;  ///< in Model::element_of_triangle
  Range edges;      ///< in Surface::edges
  Range pieces;
  Range midsides;  ///< in Model::halved_sides: its last nodes, if users do not see them (midsides.hpp)
  T friction = 0;
  T reach = 0;     ///< of its barriers, m
  T firmness = 0;  ///< as in PointTable, but of its edges
  T hardness = 1;  ///< what cannot bend is so many times firmer against this body, which is stiffer than most
  bool kinematic = false;
  bool is_soft = true;
};

/// Factors on a body's μ, for sliding towards its head and away from it.
template <class T>
struct DirectionalFrictionOf {
  Vector2<T> along;  ///< unit, at rest; zero if the body has none
  T forward = 1;
  T backward = 1;
};

/// A rigid piece is a stiff affine body (Lan et al., 2022). Three of its own nodes, its anchors, are its six unknowns.
/// They are its held nodes as far as those are affinely independent (one: a pivot), and are otherwise as far apart as
/// can be.
struct AffineBody {
  int anchors[3] = {};  ///< counter-clockwise
  int element = 0;
  Range carried;  ///< in Model::carried: all of its other nodes
};

/// x = x₀ + u (x₁ − x₀) + v (x₂ − x₀), of the piece's anchors.
template <class T>
struct CarriedOf {
  int node = 0;
  T u = 0;
  T v = 0;
};

/// The boundaries of all bodies.
struct Surface {
  /// With the material on their left. They follow each loop in order, so neighbours here are neighbours in space.
  Array<Edge> edges;
  /// Per point, the other ends of the boundary edges that meet there; empty off the boundary.
  Lists<int> neighbours;
  /// Per point, ascending: the boundary nodes too near through the material to touch it; itself among them, and
  /// empty off the boundary. Pairs within one rigid piece or one kinematic body never touch, and need not be listed.
  Lists<int> excluded;
  /// Per point, ascending: the bodies that it passes through, being near a joint with them. Empty if there is no joint.
  Lists<int> passes;
  /// Per point, the first of the two internal variables that hold its elastic slip. Empty if no friction has any.
  Array<int> slips;
  /// Per point: whether the boundary turns sharply outwards there. None counts as that if the scene states κ_body.
  Array<unsigned char> is_corner;
};

template <class T>
struct ColliderOf {
  Shape<T> shape;
  int point = 0;
  T friction = 0;
};

/// Moves held points to R(angle) (rest − about) + about + translation. Each hold is one, and so is each collider, whose
/// translation is its place. The manual calls them drives.
template <class T>
struct DirichletConditionOf {
  Range points;         ///< in Model::driven: the selection; all nodes of a kinematic body. It may list carried nodes
  int translation = 0;  ///< channel of a vector
  int angle = -1;       ///< channel; -1 for a collider
  Vector2<T> about;
  bool absolute = false;  ///< the target is `translation` itself
  int penalty = -1;       ///< in Model::penalty_holds, if its points are guides
};

/// A command that prescribes a shape, such as a syringe's area. Like a drive it would take an infinite force to jump.
template <class T>
struct StrokeOf {
  int channel = 0;
  int variable = 0;  ///< internal: how far it has gone from
  T built = 0;       ///< its value in the shape as built
};

/// Where a hold or a pin has a rigid piece.
struct FixedPoint {
  int node = -1;  ///< a held one; -1 for a pin
  Vec2 rest;
};

/// The rigid pieces that a hold shares with other holds, or with pins.
struct SharedPieces {
  Lists<FixedPoint> points;
  Array<int> failures;  ///< per piece, the entry of Directory::failures that names them
};

/// The connected parts that can bend and that nothing holds. Empty unless "pncg" is to use their rigid modes.
struct Islands {
  int count = 0;
  Lists<int> nodes;
  Array<int> of_point;  ///< -1 off them all
};

/// The part of a model that has no derivatives.
struct ModelStructure {
  int gravity = 0;  ///< channel of a vector
  Integrator integrator = Integrator::adaptive;
  Statics statics;
  bool is_plane_stress = false;
  bool is_axisymmetric = false;  ///< x is the radius
  bool has_active_material = false;
  SolverSettings solver;
  Signals signals;

  int node_count = 0;              ///< the points that belong to bodies
  Array<int> element_of_triangle;  ///< a rigid triangle has its piece's element, and a kinematic one -1
  Array<Edge> halved_sides;        ///< the ends of the side of each hidden node
  Array<AffineBody> pieces;
  SharedPieces shared_pieces;
  Islands islands;
  Surface surface;
  Rings rings;

  Array<int> driven;
  Array<Guided> guided;
  Array<ActuatorRow> rough_spans;  ///< of the tendons that have friction; each has a point for its slip
  /// Of the stiffest spring that stands for a constraint, Pa. Rounding gives it a force, but moves nothing by that.
  double penalty_stiffness = 0;
  int commanded_forces = 0;
  int internal_variables = 0;

  Array<Probe> probes;
  Array<int> probe_nodes;
  Array<Instruction> probe_code;
  Ledger ledger;
  int peak_room = 0;  ///< the most that any of the peaks takes
};

template <class T>
struct ModelOf : ModelStructure {
  T dt = 0;
  T damping = 0;
  T depth = 1;  ///< what forces are given and reported for; the step itself works per metre
  ScalesOf<T> scales;
  ContactSettingsOf<T> contact;

  PointTableOf<T> points;
  Array<BodyOf<T>> bodies;
  ElementsOf<T> elements;
  ReinforcementOf<T> reinforcement;
  Array<CarriedOf<T>> carried;
  Array<ColliderOf<T>> colliders;
  Array<DirectionalFrictionOf<T>> directional_frictions;  ///< per body; empty if none has any
  FluidOf<T> fluid;

  Array<DirichletConditionOf<T>> drives;
  Array<PenaltyHoldOf<T>> penalty_holds;
  Array<StrokeOf<T>> strokes;
  ActuatorsOf<T> actuators;
  Array<PeakTableOf<T>> peaks;
  Array<T> probe_weights;  ///< of `probe_nodes`, in a mean
  VectorsOf<T> probe_points;

  PLIANT_SHARED int point_count() const { return points.rest.size(); }
  /// The node that a hold moves by an entry of `driven`.
  int node_driven_by(int entry) const {
    return driven[entry] < node_count ? driven[entry] : guided[driven[entry] - guided[0].guide].node;
  }
  /// How deep the scene is at this x, as a share of `depth`: in an axisymmetric one, the way round the axis.
  PLIANT_SHARED T girth(T x) const { return is_axisymmetric ? 2 * pi * x / depth : T(1); }
  /// Whether elements have thicknesses or bubbles to solve for.
  PLIANT_SHARED bool has_condensed_unknowns() const { return is_plane_stress || elements.groups.quarters.count > 0; }
  PLIANT_SHARED bool has_bubbles() const { return !is_plane_stress && elements.groups.quarters.count > 0; }
  ModelOf<double> plain() const {
    using core::plain;
    return {static_cast<const ModelStructure&>(*this),
            plain(dt),
            plain(damping),
            plain(depth),
            plain(scales),
            plain(contact),
            plain(points),
            plain(bodies),
            plain(elements),
            plain(reinforcement),
            plain(carried),
            plain(colliders),
            plain(directional_frictions),
            plain(fluid),
            plain(drives),
            plain(penalty_holds),
            plain(strokes),
            actuators.plain(),
            plain(peaks),
            plain(probe_weights),
            plain(probe_points)};
  }
};

using PointTable = PointTableOf<double>;
using Body = BodyOf<double>;
using Carried = CarriedOf<double>;
using Collider = ColliderOf<double>;
using Model = ModelOf<double>;

inline double mass_of(const Model& model, const Body& body) {
  const double* masses = &model.points.mass[body.nodes.first];
  return std::accumulate(masses, masses + body.nodes.count, 0.0);
}

}  // namespace pliant::core
