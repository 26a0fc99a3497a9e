#pragma once

// One step of the adjoint.
//
// A step's free points x end where the gradient of its objective is zero, G(x, xₙ, vₙ, θ) = 0, with friction's forces
// and frames those of x itself. So a loss L goes back through it as −λ · ∂G/∂(xₙ, vₙ, θ), where (∂G/∂x)ᵀ λ = ∂L/∂x.
// G is the step's own code, run on Reals; only the mesh's forces stay off the tape, as variables that Stiffness
// explains.

#include <vector>

#include "adjoint/adjoints.hpp"
#include "adjoint/coefficients.hpp"
#include "adjoint/krylov.hpp"
#include "adjoint/stiffness.hpp"
#include "model/trace.hpp"

namespace pliant::core {

class Backstep {
 public:
  /// The tape must hold the trace, and be recording for as long as this is used.
  Backstep(const Model& model, const Trace& trace, Tape& tape);
  Backstep(const Backstep&) = delete;
  Backstep& operator=(const Backstep&) = delete;
  ~Backstep() { tape_.truncate(trace_end_); }

  /// Records a step: the last one first, and then each one before it.
  void record(const Moment& moment);

  // What a loss may read of that step, and may go on to compute with

  [[nodiscard]] Real time() const { return time_; }
  [[nodiscard]] const Array<Real>& channels() const { return inputs_.channels; }
  /// `reading` is the value that it had.
  [[nodiscard]] RealVec2 probe(int index, const Vec2& reading);
  /// Where the loss puts its derivatives by those.
  [[nodiscard]] Adjoints& adjoints() {
    adjoints_.fit();
    return adjoints_;
  }
  /// This also serves for the start, before finish().
  void seed_position(int point, const Vec2& adjoint) { by_positions_[point] += adjoint; }

  /// Takes the adjoints to the start of the step. Afterwards those of its channels can be read, and the next two.
  void go_back();
  [[nodiscard]] Vec2 target_adjoint(int point) const { return by_points_[point]; }
  [[nodiscard]] Vec2 force_adjoint(int node) const { return -weights_[node]; }

  /// After the first step, takes them on to the variables of the trace.
  void finish();

  // The transposed Jacobian, for Krylov

  void multiply(const Vectors& v, Vectors& result);
  void precondition(Vectors& v) { stiffness_.precondition(v); }
  bool confirms(const Vectors& step, double leeway) { return stiffness_.confirms(step, leeway); }

 private:
  void record_inputs(const Moment& moment);
  void record_couplings();
  void record_balance();
  void pull_to_points();
  void solve_for_multipliers();
  void pull_to_coefficients();

  const Trace& trace_;
  const ModelOf<Real>& model_;
  Tape& tape_;
  const int trace_end_;
  Stiffness stiffness_;
  Krylov krylov_;
  ElementAdjoints by_elements_;
  Adjoints adjoints_;
  Adjoints trial_;  ///< for products with the Jacobian

  // The variables of a step, per point
  VectorsOf<Real> reached_;  ///< a carried node's is not used
  VectorsOf<Real> positions_before_;
  VectorsOf<Real> velocities_before_;
  VectorsOf<Real> elastic_;

  // What follows from them, in the order of the tape, and where each part of that starts
  int inputs_start_ = 0;
  Real time_;
  InputsOf<Real> inputs_;
  int motion_start_ = 0;
  VectorsOf<Real> positions_;
  VectorsOf<Real> displacement_;
  int couplings_start_ = 0;
  std::vector<ContactOf<Real>> contacts_;
  VectorsOf<Real> couplings_;  ///< the gradient of actuators and contacts
  std::vector<int> coupled_;   ///< the points where that is not always zero
  int balance_start_ = 0;
  VectorsOf<Real> gradient_;
  VectorsOf<Real> velocities_;

  Vectors by_positions_;  ///< the adjoints that the step after has left
  Vectors by_velocities_;
  Vectors by_points_;  ///< of `reached_`
  Vectors weights_;    ///< of the gradient, before it is gathered
  Vectors plain_positions_;
  Vectors spread_;
  Vectors product_;
  double greatest_ = 0;  ///< of any right-hand side so far
};

}  // namespace pliant::core
