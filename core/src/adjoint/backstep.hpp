#pragma once

// One step of the adjoint.
//
// A step's free points x end where the gradient of its objective is zero, G(x, xₙ, vₙ, θ) = 0, with friction's forces
// and frames those of x itself. So a loss L goes back through it as −λ · ∂G/∂(xₙ, vₙ, θ), where (∂G/∂x)ᵀ λ = ∂L/∂x.
// Signals, actuators, contacts and probes are the step's own code, run on Reals. What acts on every node would make too
// long a tape: the mesh has its Hessian and dual numbers, and inertia and rigid pieces, being linear, their transposes.

#include <vector>

#include "adjoint/adjoints.hpp"
#include "adjoint/coefficients.hpp"
#include "adjoint/krylov.hpp"
#include "adjoint/stiffness.hpp"
#include "model/trace.hpp"
#include "solver/inputs.hpp"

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
  [[nodiscard]] Vec2 target_adjoint(int point) const { return by_anchored_[point]; }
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
  void pull_probes();
  void pull_gradient(const Vectors& weights);
  void gather_adjoints();
  void pull_multipliers();
  void pull_to_elements();
  void pull_to_carried();
  void pull_to_inputs();
  void pull_to_start();

  const Trace& trace_;
  const ModelOf<Real>& model_;
  Tape& tape_;
  const int trace_end_;
  Stiffness stiffness_;
  Krylov krylov_;
  ElementAdjoints by_elements_;
  Adjoints adjoints_;
  Adjoints trial_;  ///< for products with the Jacobian

  // The variables of a step, per point. The last two have values only once a probe has been read.
  VectorsOf<Real> positions_;
  VectorsOf<Real> displacement_;
  VectorsOf<Real> velocities_;
  VectorsOf<Real> gradient_;
  bool has_probes_ = false;

  // The parts of the tape after those, and where each starts
  int inputs_start_ = 0;
  Real time_;
  InputsOf<Real> inputs_;
  Inertia<Real> inertia_{};
  int couplings_start_ = 0;
  std::vector<ContactOf<Real>> contacts_;
  VectorsOf<Real> couplings_;  ///< the gradient of actuators and contacts
  std::vector<int> coupled_;   ///< the points where that is not always zero
  int loss_start_ = 0;

  // Adjoints, per point. Between steps the first two are those that the later step has left.
  Vectors by_positions_;
  Vectors by_velocities_;
  Vectors by_displacement_;
  Vectors by_anchored_;  ///< by the points that are not carried, through both positions and displacement
  Vectors weights_;      ///< by the gradient, before that is gathered
  Vectors spread_;
  Vectors product_;
  double greatest_ = 0;  ///< of any right-hand side so far
};

}  // namespace pliant::core
