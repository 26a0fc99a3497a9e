#include "modes/buckling.hpp"

#include <algorithm>
#include <utility>

#include "adjoint/krylov.hpp"
#include "pliant/modes.hpp"

namespace pliant::core {

Buckling::Buckling(const Linearisation& scene, bool is_balanced) : scene_(scene) {
  const Vectors none(scene.model().point_count());
  const SymmetricMatrix unstressed = scene.stiffness().plus(-1, scene.stress_stiffness(none));
  start_from(unstressed, 0);
  // Its loads may be what holds it, as they hold a pendulum.
  if (is_balanced && !(is_stable_ && free_.empty())) {
    start_from(scene.stiffness(), 1);
    if (!is_stable_) start_from(unstressed, 0);
  }
  if (!is_stable_) return;
  balance();
  // That takes out a ringing that is small. Of a wide swing it would give nonsense, so the stresses stay as they are.
  const Vectors& x = scene.positions();
  const Array<Edge>& links = scene.topology().links;
  const auto is_far = [&](const Edge& link) {
    return norm(response_[link.b] - response_[link.a]) > 0.01 * norm(x[link.b] - x[link.a]);
  };
  if (is_balanced && std::any_of(links.begin(), links.end(), is_far)) response_ = none;
}

void Buckling::start_from(const SymmetricMatrix& stiffness, double factor) {
  base_.emplace(scene_, stiffness, factor > 0);
  base_factor_ = factor;
  std::vector<Eigenpair> pairs = base_->lowest(1);
  for (int count = 1; count_of(pairs) == count && pairs[0].value == 0 && pairs.back().value == 0;) {
    if (count == max_modes) {
      throw SolveError("the scene has " + std::to_string(max_modes) +
                       " or more motions that nothing resists. Hold its loose bodies, or leave them out.");
    }
    count = min(4 * count, +max_modes);
    pairs = base_->lowest(count);
  }
  is_stable_ = pairs[0].value >= 0;
  free_.clear();
  for (const Eigenpair& pair : pairs) {
    if (pair.value == 0) free_.push_back({pair.vector, scene_.mass() * pair.vector});
  }
}

void Buckling::balance() {
  struct System {
    Buckling& owner;

    void multiply(const Vectors& v, Vectors& result) const { result = owner.base_->stiffness() * v; }
    void precondition(Vectors& v) const { owner.precondition(owner.base_->inverse(), v); }
    static bool confirms(const Vectors& /*step*/, double /*share*/) { return true; }
  } system{*this};
  Vectors forces = scene_.residual();
  scale(Solo{}, forces, -1, forces);
  Krylov krylov(forces.size());
  is_stable_ = krylov.solve(system, forces, 1e-6);
  response_ = scene_.whole_with_holds(krylov.solution());
}

void Buckling::constrain(Vectors& motion) const {
  scene_.constrain(motion);
  for (const FreeMotion& free : free_) add(Solo{}, motion, motion, -dot(Solo{}, free.momentum, motion), free.shape);
}

/// What would only accelerate a free body is taken from the forces first: inertia relief.
void Buckling::precondition(MatrixInverse& inverse, Vectors& forces) const {
  for (const FreeMotion& free : free_) add(Solo{}, forces, forces, -dot(Solo{}, free.shape, forces), free.momentum);
  scene_.constrain(forces);
  inverse.apply(forces);
  constrain(forces);
}

double Buckling::greatest_factor() const {
  // There the stress is about the shear modulus, and every element would buckle alone.
  constexpr double greatest_strain = 0.3;
  const Vectors& x = scene_.positions();
  const Vectors& rest = scene_.model().points.rest;
  double strain = 1e-12;
  for (const auto& [a, b] : scene_.topology().links) {
    const Vec2 span = x[b] - x[a];
    const double length = norm(span) + dot(span, response_[b] - response_[a]) / norm(span);
    strain = max(strain, abs(length / norm(rest[b] - rest[a]) - 1));
  }
  return max(greatest_strain / strain, 2.0);
}

std::vector<Eigenpair> Buckling::lowest(int count, double most) {
  const SymmetricMatrix& stiffness = base_->stiffness();
  const SymmetricMatrix geometric = scene_.stress_stiffness(response_);
  const SymmetricMatrix softening = geometric.times(-1);
  // Tension stiffens some motions far more than compression softens any. An inverse from near the first factor knows.
  std::optional<MatrixInverse> nearer;
  for (double factor = 0.5; factor < most; factor *= 8) {
    if (!base_->shifted_inverse(stiffness.plus(2 * factor, geometric))) break;
    nearer = base_->shifted_inverse(stiffness.plus(factor, geometric));
  }
  MatrixInverse& inverse = nearer ? *nearer : base_->inverse();
  const Pencil pencil{stiffness, softening, [&](Vectors& v) { precondition(inverse, v); },
                      [&](Vectors& v) { constrain(v); }};
  std::vector<Eigenpair> pairs = largest_eigenpairs(pencil, count, 1 / (most - base_factor_));
  for (Eigenpair& pair : pairs) pair.value = base_factor_ + 1 / pair.value;
  return pairs;
}

}  // namespace pliant::core
