#pragma once

// The Model: everything about a scene that no step changes, as flat arrays.
//
// Its points are the nodes of all bodies, body after body in their own numbering, and then one point for each
// collider's centre or origin. A collider thus moves, and feels forces, just as a held node does.
// A "channel" is an index into the row of parameters and signals (scene/signals.hpp).
// What holds a number that parameters can change is a template on its type: double, or Real for the adjoint.

#include "actuators/kinds.hpp"
#include "math/array.hpp"
#include "math/shapes.hpp"
#include "model/actuator_tables.hpp"
#include "model/stencil.hpp"
#include "scene/signals.hpp"

namespace pliant::core {

enum class Role : unsigned char {
  free,     ///< an unknown of the step
  held,     ///< prescribed: held nodes, kinematic bodies and colliders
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
};

/// The triangles that store elastic energy: each soft one, and one for each rigid piece, which spans its anchors.
/// One array per quantity, so that loops over them vectorise.
template <class T>
struct ElementsOf {
  Array<int> nodes[3];       ///< counter-clockwise
  Array<T> inverse_rest[4];  ///< xx, xy, yx, yy of inverse(from_columns(X₁ − X₀, X₂ − X₀))
  Array<T> area;             ///< at rest; the whole piece's for a rigid one
  Array<T> mu;               ///< Lamé's parameters, with E_scale and fill applied
  Array<T> lambda;           ///< as the plane feels it
  Array<Stencil> stencils;   ///< empty if all are linear, neo-Hookean, in plane strain and without viscosity
  int widest = 3;            ///< the most nodes in a stencil

  [[nodiscard]] PLIANT_SHARED int count() const { return area.size(); }
  [[nodiscard]] PLIANT_SHARED bool is_general() const { return !stencils.empty(); }
};

/// A material, per unit of its shear modulus.
template <class T>
struct LawOf {
  bool is_rubber = false;  ///< Yeoh or Mooney–Rivlin
  T lambda = 0;
  T second = 0;  ///< Yeoh's C₂ and C₃
  T third = 0;
  T mooney = 0;      ///< the share of the modulus that comes from Ī₂
  T relaxation = 0;  ///< the viscosity, s
};

template <class T>
struct BodyOf {
  Range nodes;
  Range triangles;  ///< in Model::element_of_triangle
  Range elements;
  Range edges;  ///< in Surface::edges
  Range pieces;
  T friction = 0;
  bool kinematic = false;
};

/// An affine piece is spanned by three of its own nodes, its anchors, which are its six unknowns. They are its held
/// nodes as far as those are affinely independent (one: a pivot), and are otherwise as far apart as can be.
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
};

template <class T>
struct ColliderOf {
  Shape<T> shape;
  int point = 0;
  T friction = 0;
};

enum class ProbeKind {
  position,
  displacement,
  velocity,
  angle,
  contact_force,
  contact_length,
  collider_force,
  hold_reaction,
  pin_reaction,
  lag,
  chamber_area,
  pressure,
  tendon_length,
  tendon_tension,
  spring_length,
  spring_tension,
  max_stress,
  max_strain,
  min_gap,
};

struct Probe {
  ProbeKind kind = ProbeKind::position;
  int body = -1;
  Range nodes;  ///< in Model::probe_nodes, ascending
  /// What else it reads: one drive, pin, spring or tendon; an actuator's chambers; for collider_force, colliders'
  /// points.
  Range subject;
  Range with;          ///< contact_force and contact_length: the points that count as the other side
  bool normal = true;  ///< contact_force: the parts that count
  bool friction = true;
  bool is_force = false;  ///< the depth multiplies it
};

enum class BodyContact { ipc, node, off };

template <class T>
struct ContactSettingsOf {
  BodyContact bodies = BodyContact::ipc;
  T dx = 0;       ///< the largest element size of any body, m
  T modulus = 0;  ///< the smallest of any soft element, before fill, Pa
  T dhat = 0;
  T kappa = 0;
  T body_kappa = 0;
  T epsv = 0;
};

enum class Integrator { euler, bdf2, statics };

/// What stands in for inertia in a static scene.
struct Statics {
  double tether =
      0;  ///< the stiffness, per unit of mass, that keeps a free body where it is; too weak to sway a held one
  double runaway = 0;  ///< a step that goes further than this has no equilibrium, m
};

enum class Method { automatic, newton, pncg };
enum class Precision { wide, single };

struct SolverSettings {
  Method method = Method::automatic;
  double tolerance = 1e-4;  ///< of the step's motion
  int max_iterations = 1000;
  Precision precision = Precision::wide;
  int budget = 0;      ///< "pncg": the iterations after which a rough minimum will do
  double horizon = 0;  ///< "pncg": the iterations in which its slowest mode settles by a good part

  [[nodiscard]] PLIANT_SHARED bool is_matrix_free() const { return method == Method::pncg; }
  [[nodiscard]] PLIANT_SHARED bool is_single() const { return precision == Precision::single; }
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
  Integrator integrator = Integrator::euler;
  Statics statics;
  bool is_plane_stress = false;
  bool is_viscous = false;
  SolverSettings solver;
  Signals signals;

  int node_count = 0;              ///< the points that are not colliders
  Array<int> element_of_triangle;  ///< a rigid triangle has its piece's element, and a kinematic one -1
  Array<AffineBody> pieces;
  Islands islands;
  Surface surface;

  Array<int> driven;
  Array<Load> loads;
  Array<Chamber> chambers;
  Array<Edge> chamber_edges;
  Array<int> active_elements;

  Array<Probe> probes;
  Array<int> probe_nodes;
};

template <class T>
struct ModelOf : ModelStructure {
  T dt = 0;
  T damping = 0;
  T depth = 1;  ///< what forces are given and reported for; the step itself works per metre
  ContactSettingsOf<T> contact;

  PointTableOf<T> points;
  Array<BodyOf<T>> bodies;
  ElementsOf<T> elements;
  Array<LawOf<T>> laws;
  Array<CarriedOf<T>> carried;
  Array<ColliderOf<T>> colliders;

  Array<DirichletConditionOf<T>> drives;
  Array<ShareOf<T>> shares;
  Array<ActiveRegionOf<T>> active_regions;
  Array<SyringeOf<T>> syringes;
  ActuatorsOf<T> actuators;

  [[nodiscard]] PLIANT_SHARED int point_count() const { return points.rest.size(); }
};

using PointTable = PointTableOf<double>;
using Elements = ElementsOf<double>;
using Body = BodyOf<double>;
using Carried = CarriedOf<double>;
using Collider = ColliderOf<double>;
using ContactSettings = ContactSettingsOf<double>;
using Law = LawOf<double>;
using Model = ModelOf<double>;

}  // namespace pliant::core
