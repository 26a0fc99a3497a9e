#pragma once

#include "math/real.hpp"
#include "math/shapes.hpp"

namespace pliant::core {

enum class BodyContact { ipc, node, off };

/// What a scene's tolerances and defaults are measured by.
template <class T>
struct ScalesOf {
  T dx = 0;       ///< the largest element size of any body, m
  T modulus = 0;  ///< the smallest of any soft element, before fill, Pa
};

/// By default, a load that would strain the softer side of a contact by this much closes about a third of its gap.
inline constexpr double barrier_strain = 0.005;

/// What does not bend has its barrier's give alone to take an impact with. That must be softer than the piece itself,
/// or the energy would go into ringing, and yet firm enough to stop it. It is the barrier of a material with this
/// modulus.
inline constexpr double rigid_contact_modulus = 2e9;

/// More moving bodies than this are followed less closely.
inline constexpr int least_crowd = 25;

/// Those that a scene does not state are 0, and then each pair has its own (terms/contact/pair.hpp).
template <class T>
struct ContactSettingsOf {
  BodyContact bodies = BodyContact::ipc;
  /// Diff_2D_FEM's law, in which only nodes feel a collider, and the two forces of friction are a gap apart.
  bool is_nodal = false;
  T dhat = 0;
  T kappa = 0;
  T body_kappa = 0;
  T epsv = 0;
  T widest_reach = 0;       ///< of any pair, m
  double rigid_stress = 0;  ///< at which rigid things stall a drive, Pa

  /// A stated κ is that of the nodes. A collider's corner then acts only once it has sunk in between them by d̂.
  PLIANT_SHARED Tip<T> tip_of(const Shape<T>& shape, int corner) const {
    Tip<T> tip = corner_of(shape, corner);
    if (kappa > 0) tip.radius = max(tip.radius - dhat, T(0));
    return tip;
  }
};

enum class Integrator { adaptive, euler, bdf2, statics };

/// What stands in for inertia in a static scene.
struct Statics {
  /// A tether is a spring from each node to where a sub-step found it. This one, per unit of mass, sways nothing.
  double least_tether = 0;
  double first_tether = 0;  ///< with which a step starts: enough to keep a free body from turning
  double runaway = 0;       ///< a step that goes further than this has no equilibrium, m
  double extent = 0;        ///< of the scene as built; nor has one that creeps for several times this, m

  PLIANT_SHARED bool is_all_held() const { return first_tether == least_tether; }
};

enum class Method { automatic, newton, pncg };
enum class Precision { wide, single };

struct SolverSettings {
  Method method = Method::automatic;
  double tolerance = 1e-4;   ///< of the step's motion
  double step_error = 2e-5;  ///< of a body's size, in each sub-step
  int max_iterations = 150;  ///< in each attempt at a sub-step
  bool must_converge = true;
  Precision precision = Precision::wide;
  int budget = 0;      ///< "pncg": the iterations after which a rough minimum will do
  double horizon = 0;  ///< "pncg": the iterations in which its slowest mode settles by a good part

  PLIANT_SHARED bool is_matrix_free() const { return method == Method::pncg; }
  PLIANT_SHARED bool is_single() const { return precision == Precision::single; }
};

}  // namespace pliant::core
