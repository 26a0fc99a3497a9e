#pragma once

#include "math/real.hpp"

namespace pliant::core {

enum class BodyContact { ipc, node, off };

/// What a scene's tolerances and defaults are measured by.
template <class T>
struct ScalesOf {
  T dx = 0;       ///< the largest element size of any body, m
  T modulus = 0;  ///< the smallest of any soft element, before fill, Pa
};

template <class T>
struct ContactSettingsOf {
  BodyContact bodies = BodyContact::ipc;
  T dhat = 0;
  T kappa = 0;
  T body_kappa = 0;
  T epsv = 0;
};

enum class Integrator { euler, bdf2, statics };

/// What stands in for inertia in a static scene.
struct Statics {
  /// The stiffness, per unit of mass, that keeps a free body where it is; too weak to sway a held one.
  double tether = 0;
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

  PLIANT_SHARED bool is_matrix_free() const { return method == Method::pncg; }
  PLIANT_SHARED bool is_single() const { return precision == Precision::single; }
};

}  // namespace pliant::core
