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
#include "model/taped_model.hpp"
#include "solver/inputs.hpp"

namespace pliant::core {

class AdjointStep {
 public:
  /// The tape must hold the taped model, and be recording for as long as this is used.
  AdjointStep(const Model& model, const TapedModel& taped, Tape& tape);
  AdjointStep(const AdjointStep&) = delete;
  AdjointStep& operator=(const AdjointStep&) = delete;
  ~AdjointStep() { tape_.truncate(model_end_); }

  /// Records a step: the last one first, then each one before it, and then the start. The record must outlive
  /// go_back().
  void retrace(const StepRecord& record);

  // What a loss may read of that step, and may go on to compute with

  [[nodiscard]] Real time() const { return time_; }
  [[nodiscard]] const Array<Real>& channels() const { return inputs_.channels; }
  [[nodiscard]] RealVec2 probe(int index);
  /// Where the loss puts its derivatives by those.
  [[nodiscard]] Adjoints& adjoints() {
    adjoints_.fit();
    return adjoints_;
  }
  void seed_position(int point, const Vec2& adjoint) { by_positions_[point] += adjoint; }

  /// Takes the adjoints to the start of the step. Afterwards those of its channels can be read, and the next two.
  void go_back();
  [[nodiscard]] Vec2 target_adjoint(int point) const { return by_anchored_[point]; }
  [[nodiscard]] Vec2 force_adjoint(int node) const { return -weights_[node]; }

  /// At the end, takes them on to the variables of the taped model.
  void finish();

  // The transposed Jacobian, for Krylov

  void multiply(const Vectors& v, Vectors& result);
  void precondition(Vectors& v) { stiffness_.precondition(v); }
  bool confirms(const Vectors& step, double leeway) { return stiffness_.confirms(step, leeway); }

 private:
  void record_inputs(const StepRecord& record);
  void record_signals(const StepRecord& record);
  void record_couplings();

  // Going back (pull.cpp)
  void pull_feedback();
  void pull_probes();
  void pull_velocities();
  void pull_gradient(const Vectors& weights);
  void gather_adjoints();
  void pull_multipliers();
  void pull_to_elements();
  void pull_to_solids();
  void pull_to_carried();
  void pull_to_inertia();
  void pull_to_start();
  void pull_to_inputs();

  const TapedModel& taped_;
  const ModelOf<Real>& model_;
  Tape& tape_;
  const int model_end_;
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
  // Those that it starts from: for viscosity, and for feedback
  VectorsOf<Real> positions_before_;
  VectorsOf<Real> positions_earlier_;
  Array<Real> channels_before_;
  VectorsOf<Real> readings_before_;
  const StepRecord* record_ = nullptr;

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

  // Adjoints, per point. Between steps the first group is what the later step has left.
  Vectors by_positions_;
  Vectors by_velocities_;
  Vectors by_displacement_;
  Vectors by_earlier_velocities_;
  Array<double> by_channels_;  ///< per channel
  Vectors by_readings_;        ///< per probe

  Vectors by_anchored_;  ///< by the points that are not carried, through both positions and displacement
  Vectors weights_;      ///< by the gradient, before that is gathered
  Vectors spread_;
  Vectors product_;
  double greatest_ = 0;  ///< of any right-hand side so far
};

}  // namespace pliant::core
