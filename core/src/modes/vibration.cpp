#include "modes/vibration.hpp"

#include <algorithm>
#include <utility>

#include "pliant/error.hpp"

namespace pliant::core {
namespace {

double trace_of(const SymmetricMatrix& matrix) {
  double sum = 0;
  for (const Mat2& block : matrix.sparse_part().diagonal) sum += abs(trace(block));
  return sum;
}

/// The rigid motion of each body that fits a shape best.
struct RigidFit {
  double mass = 0;       ///< that it moves; at most the shape's own
  double stiffness = 0;  ///< that forces which are out of balance seem to give it, as they turn with the bodies

  RigidFit(const Linearisation& scene, const Vectors& shape) {
    const Vectors motion = scene.whole(shape);
    const Vectors& x = scene.positions();
    const Array<double>& masses = scene.model().points.mass;
    for (const Body& body : scene.model().bodies) {
      const double total = mass_of(scene.model(), body);
      Vec2 centre;
      Vec2 shift;
      for (int node = body.nodes.first; node < body.nodes.end(); ++node) {
        centre += (masses[node] / total) * x[node];
        shift += (masses[node] / total) * motion[node];
      }
      double inertia = 0;
      double spin = 0;
      double work = 0;
      for (int node = body.nodes.first; node < body.nodes.end(); ++node) {
        inertia += masses[node] * squared_norm(x[node] - centre);
        spin += masses[node] * cross(x[node] - centre, motion[node]);
        work += cross(scene.residual()[node], shape[node]);
      }
      mass += total * squared_norm(shift) + square(spin) / inertia;
      stiffness += spin / inertia * work;
    }
  }
};

}  // namespace

Vibration::Vibration(const Linearisation& scene, SymmetricMatrix stiffness, bool is_tangent)
    : scene_(scene),
      stiffness_(std::move(stiffness)),
      is_tangent_(is_tangent),
      shift_(1e-13 * trace_of(stiffness_) / trace_of(scene.mass())) {
  // The first is just above rounding, and does unless the state is unstable.
  for (int attempt = 0; !(inverse_ = shifted_inverse(stiffness_)); ++attempt) {
    if (attempt == 30) throw SolveError("the stiffness is too large or too small to compute with. Check the units.");
    shift_ *= 8;
  }
}

std::optional<MatrixInverse> Vibration::shifted_inverse(const SymmetricMatrix& matrix) const {
  return MatrixInverse::of(matrix.plus(shift_, scene_.mass()), scene_.structure());
}

std::vector<Eigenpair> Vibration::lowest(int count) {
  const SymmetricMatrix& mass = scene_.mass();
  const SymmetricMatrix shifted = stiffness_.plus(2 * shift_, mass);  // well clear of singular
  const auto constrain = [&](Vectors& v) { scene_.constrain(v); };
  const auto precondition = [&](Vectors& v) {
    constrain(v);
    inverse_->apply(v);
  };
  std::vector<Eigenpair> pairs = largest_eigenpairs({shifted, mass, precondition, constrain}, count);
  for (Eigenpair& pair : pairs) {
    scale(Solo{}, pair.vector, 1 / sqrt(mass.form(pair.vector)), pair.vector);
    pair.value = stiffness_.form(pair.vector);
    if (is_unresisted(pair.vector, pair.value)) pair.value = 0;
  }
  std::stable_sort(pairs.begin(), pairs.end(),
                   [](const Eigenpair& a, const Eigenpair& b) { return a.value < b.value; });
  return pairs;
}

bool Vibration::is_unresisted(const Vectors& shape, double value) const {
  const double noise = stiffness_.rounding(shape) + 1e-7 * shift_;
  if (abs(value) <= noise) return true;
  const RigidFit fit(scene_, shape);
  return is_tangent_ && fit.mass > 0.999 && abs(value - fit.stiffness) <= noise + 0.05 * abs(fit.stiffness);
}

double Vibration::amplitude() {
  // In one mode, K⁻¹ M v is v / ω².
  const Vectors velocities = scene_.velocities();
  Vectors reach = scene_.mass() * velocities;
  Vectors offset = scene_.residual();
  for (Vectors* forces : {&reach, &offset}) {
    scene_.constrain(*forces);
    inverse_->apply(*forces);
  }
  return sqrt(largest(Solo{}, velocities) * largest(Solo{}, reach) + square(largest(Solo{}, offset)));
}

}  // namespace pliant::core
