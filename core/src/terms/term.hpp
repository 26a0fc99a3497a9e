#pragma once

// The contract of every energy in a step's incremental potential, after PolyFEM's forms.
//
// A term is a table of rows, such as elements, contacts or the spans of cables. It must have
//
//     int rows(step)
//     void add(step, row, sink)     one row's energy, gradient and Hessian (terms/sink.hpp)
//
// A row reads the Step (terms/step.hpp) and writes only to its sink, so rows run in any order and on any lane. The rows
// together give a gradient to every point that they read. Both are templates on the scalar, and on a tape they yield
// the adjoint; only elasticity and viscosity have closed forms instead (terms/sensitivities.hpp). The rest of the
// contract is optional, and has its defaults here. A stiff term that is not the mesh's may also have
// correction(team, step, direction, length), which returns its part in assembly/second_order.hpp as a term.
//
// A buckling analysis scales the part of the Hessian that is in proportion to the forces. It finds the mesh's from the
// forces themselves. Another term that has such a part gives its blocks in stress_stiffness(step, row, sink).

#include "math/vectorised.hpp"
#include "terms/sink.hpp"

namespace pliant::core {

template <class T>
struct StepOf;
using Step = StepOf<double>;
struct Lagged;

/// A straight move that the solver would like to make.
struct Move {
  const Vectors& from;
  const Vectors& by;
  bool is_within_clearance = false;  ///< it is too short to invert an element
  bool moves_held = false;           ///< prescribed points move too
  double clearance = 0;              ///< no element is thinner than this

  /// Whether it is too short to invert this element, once its shift is taken away.
  template <int count>
  PLIANT_SHARED bool keeps_shape_of(const int (&nodes)[count]) const {
    double most = 0;
    for (int k = 1; k < count; ++k) most = max(most, squared_norm(by[nodes[k]] - by[nodes[0]]));
    return clearance > 0 && 16 * most < square(clearance);
  }
};

/// A move leaves at least this share of each gap, and of each element's area.
inline constexpr double kept_share = 0.2;

/// 1 / t for the first t > 0 at which c + b t + a t² is zero, if there is one. It is the larger root of c s² + b s + a.
PLIANT_SHARED PLIANT_INLINE inline double rate_of_root(double a, double b, double c) {
  const double discriminant = b * b - 4 * a * c;
  const double root = (sqrt(max(discriminant, 0.0)) - b) / (2 * c);
  return discriminant < 0 ? 0 : root;
}

/// Where the probes of energy count a term (probes/bookkeeper.hpp).
enum class Account {
  stored,      ///< its energy is elastic
  contact,     ///< likewise, and it also acts on colliders
  gravity,     ///< its force is a weight
  dissipated,  ///< the work against its force is lost, but for any kinetic energy that it keeps
  own,         ///< the elements' laws, holds and actuators are asked in other ways
};

struct Term {
  /// If not 0, each row of `range` has so many fixed nodes, node(model, row, k), and fixed slots. It gives their
  /// gradients in order, and then the blocks (0, 0), (0, 1) … (1, 1) … of the upper triangle. Such a term belongs to
  /// the mesh, and also has second_order(direction, length), its part in assembly/second_order.hpp.
  static constexpr int width = 0;
  /// False for one that only changes a step's inputs, and has neither rows() nor add().
  static constexpr bool has_rows = true;
  /// Its rows have no branch, so loops over them vectorise.
  static constexpr bool is_streamed = false;
  /// Its coefficients follow the iterate, and are held fixed during a line search. So its force is no gradient.
  static constexpr bool is_lagged = false;
  /// It is the inertia of something besides the nodes. So its energy is not stored, and it has kinetic_energy(team,
  /// step, velocity_of).
  static constexpr bool is_inertial = false;
  static constexpr Account account = Account::stored;
  /// Whether its Hessian changes so slowly that a matrix-free preconditioner need not follow it.
  PLIANT_SHARED static bool is_steady() { return false; }
  /// Whether it can do work while every signal stands still.
  PLIANT_SHARED static bool is_powered() { return false; }
  /// Pa; if it may be stiffer than the elements, this tells how much force the rounding of positions can cause.
  static double greatest_stiffness() { return 0; }

  // A step in time

  /// Works out what the signals give, into step.inputs. There is no iterate yet.
  PLIANT_SHARED static void begin_step(const auto& /*team*/, const auto& /*step*/) {}
  /// Works out what its rows share at an iterate.
  PLIANT_SHARED static void prepare(const auto& /*team*/, auto& /*step*/) {}
  /// If an iterate shows that the step has no answer, the entry of Directory::failures that says why; otherwise -1.
  PLIANT_SHARED static int failure(const auto& /*team*/, const Step& /*step*/) { return -1; }
  /// A node at which a converged iterate is past what the term can model; otherwise -1.
  PLIANT_SHARED static int overstrained_node(const auto& /*team*/, const Step& /*step*/) { return -1; }
  /// Writes the next values of its internal variables, at the end of a step. It is given a StepEnd.
  PLIANT_SHARED static void commit(const auto& /*team*/, auto& /*step*/, auto& /*internal*/) {}

  // Barriers

  /// The share of a move along which its energy stays finite.
  PLIANT_SHARED static double step_bound(const auto& /*team*/, const Step& /*step*/, const Move& /*move*/) { return 1; }
  /// The same, once the neighbour list covers what is left of the move.
  PLIANT_SHARED static double pair_bound(const auto& /*team*/, const Step& /*step*/, const Move& /*move*/) { return 1; }
  /// Marks the Dirichlet conditions whose part of a move it cannot allow. Returns whether there were any.
  PLIANT_SHARED static bool stall(const auto& /*team*/, const Step& /*step*/, const Vectors& /*move*/,
                                  auto& /*flags*/) {
    return false;
  }
  /// Whether even so small a move would change its forces too much to stop iterating.
  PLIANT_SHARED static bool is_sensitive_to(const auto& /*team*/, const Step& /*step*/, const Vectors& /*move*/,
                                            double /*rounding*/) {
    return false;
  }
  /// A number that changes whenever its stiffness jumps, so that no factor from before will do.
  PLIANT_SHARED static double regime(const auto& /*team*/, const Step& /*step*/) { return 0; }
  /// Adds the stiffness at each point that may vanish abruptly, and so outdate a kept factor. x and y are two sorts.
  PLIANT_SHARED static void add_transient_stiffness(const auto& /*team*/, const Step& /*step*/, Vectors& /*total*/) {}

  // Lagged terms

  /// Keeps the coefficients of the last evaluation for a line search, unless the active set has them.
  PLIANT_SHARED static void freeze(const auto& /*team*/, const Step& /*step*/) {}
  /// Takes new coefficients from where a move would lead, if they differ by more than this share and can be told by
  /// now. They always can if the move is the last. Returns whether it has.
  PLIANT_SHARED static bool revise(const auto& /*team*/, const Step& /*step*/, const Vectors& /*move*/,
                                   double /*share*/, double /*rounding*/, bool /*is_last*/) {
    return false;
  }
  /// Updates the dual variables of its Hessian for a move in this direction; with none, it forgets them.
  PLIANT_SHARED static void update_duals(const auto& /*team*/, const Step& /*step*/, const Vectors* /*direction*/) {}
  /// Whether holding its coefficients fixed makes any difference here.
  PLIANT_SHARED static bool lags(const auto& /*team*/, const Step& /*step*/) { return false; }
  /// Moves fixed coefficients towards those of the iterate, as an under-relaxed fixed-point iteration.
  PLIANT_SHARED static void relax(const auto& /*team*/, const Step& /*step*/, Lagged& /*lagged*/) {}
};

namespace detail {

PLIANT_SHARED PLIANT_OUTLINE auto outlined(const auto& body, int i) {
  return vectorised([&] { return body(i); });
}

}  // namespace detail

/// The body of a loop over a term's rows: inlined if that vectorises, and otherwise compiled once.
template <class Term, class Body>
PLIANT_SHARED auto row_body(const Body& body) {
  if constexpr (Term::is_streamed) {
    return body;
  } else {
    return [body](int row) { return detail::outlined(body, row); };
  }
}

}  // namespace pliant::core
