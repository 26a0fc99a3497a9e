#pragma once

// One sub-step of the discrete adjoint. The lengths of the sub-steps are those of the run, and have no derivatives.
//
// A step's free points x end where the gradient of its objective is zero, G(x, xₙ, vₙ, θ) = 0, with the lagged terms'
// coefficients those of x itself. By the implicit function theorem a loss L goes back through it as
// −λ · ∂G/∂(xₙ, vₙ, θ), where (∂G/∂x)ᵀ λ = ∂L/∂x. Signals, coupling terms and probes are the step's own code, run on
// Reals. What acts on every node would make too long a tape: the mesh's terms have their Hessian and
// terms/sensitivities.hpp, and inertia and rigid pieces, being linear, their transposes.

#include <vector>

#include "adjoint/krylov.hpp"
#include "adjoint/stiffness.hpp"
#include "math/adjoints.hpp"
#include "model/taped_model.hpp"
#include "probes/probe_reader.hpp"
#include "solver/inputs.hpp"

namespace pliant::core {

class AdjointStep {
 public:
  /// The tape must hold the taped model, and be recording for as long as this is used.
  AdjointStep(const Model& model, const TapedModel& taped, Tape& tape);
  AdjointStep(const AdjointStep&) = delete;
  AdjointStep& operator=(const AdjointStep&) = delete;
  ~AdjointStep() { tape_.truncate(model_end_); }

  /// Records a sub-step: the last one first, then each one before it, and then the start. The record must outlive
  /// go_back().
  void retrace(const StepRecord& record);

  // What a loss may read of that step, and may go on to compute with

  Real time() const { return time_; }
  const Array<Real>& channels() const { return inputs_.goals; }
  RealVec2 probe(int index);
  /// Where the loss puts its derivatives by those.
  Adjoints& adjoints() {
    adjoints_.fit();
    return adjoints_;
  }
  void seed_position(int point, const Vec2& adjoint) { by_positions_[point] += adjoint; }

  /// Takes the adjoints to the start of the step. Afterwards those of its channels can be read, and the next two.
  void go_back();
  Vec2 target_adjoint(int point) const { return {adjoints_.of(targets_[point].x), adjoints_.of(targets_[point].y)}; }
  Vec2 load_adjoint(int node) const { return -weights_[node]; }

  /// At the end, takes them on to the variables of the taped model.
  void finish();

  // The transposed Jacobian, for Krylov

  void multiply(const Vectors& v, Vectors& result);
  void precondition(Vectors& v) { stiffness_.precondition(v); }
  bool confirms(const Vectors& step, double leeway) { return stiffness_.confirms(step, leeway); }

 private:
  static void set_values(VectorsOf<Real>& vectors, const Vectors& values);
  StepOf<Real> taped_step();
  void record_signals(const StepRecord& record);
  void record_couplings();

  // Probes (readings.cpp)
  StepEndOf<Real> taped_end(ProbeNeeds needs);
  RealVec2 read(int index);
  void record_ledger();
  void pull_viscous_forces();

  // Going back (pull.cpp)
  void pull_feedback();
  void pull_probes();
  void pull_velocities();
  void pull_gradient(const Vectors& weights);
  void gather_adjoints();
  void pull_multipliers();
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
  Adjoints adjoints_;
  Adjoints trial_;  ///< for products with the Jacobian

  // The variables of a step. The gradient has values only once a probe has been read.
  IterateOf<Real> end_;
  VectorsOf<Real> velocities_;
  VectorsOf<Real> viscous_;  ///< that part of the gradient, for the ledger
  bool has_probes_ = false;
  bool has_gradient_ = false;
  // Those that it starts from
  VectorsOf<Real> positions_before_;
  VectorsOf<Real> last_step_;
  Array<Real> internal_before_;
  Array<Real> channels_before_;
  VectorsOf<Real> readings_before_;
  const StepRecord* record_ = nullptr;

  // The parts of the tape after those, and where each starts
  int inputs_start_ = 0;
  Real time_;
  InputsOf<Real> inputs_;
  VectorsOf<Real> targets_;  ///< as the step ends
  Inertia<Real>& inertia_ = inputs_.integrator;
  int couplings_start_ = 0;
  NeighbourList near_;
  ActiveSetOf<Real> active_;
  VectorsOf<Real> couplings_;  ///< the gradient of the coupling terms
  std::vector<int> coupled_;   ///< the points where that is not always zero
  int loss_start_ = 0;
  Array<Real> accounts_;  ///< empty until the ledger is wanted
  VectorsOf<Real> readings_;
  std::vector<bool> is_read_;
  int formulas_read_ = 0;  ///< the probes among which they all are

  // Adjoints, per point. Between steps the first group is what the later step has left.
  Vectors by_positions_;
  Vectors by_velocities_;
  Vectors by_displacement_;
  Vectors by_earlier_velocities_;
  Array<double> by_channels_;  ///< per channel
  Array<double> by_internal_;
  Vectors by_readings_;  ///< per probe

  Vectors by_anchored_;  ///< by the points that are not carried, through both positions and displacement
  Vectors weights_;      ///< by the gradient, before that is restricted
  Vectors spread_;
  Vectors product_;
  double greatest_ = 0;  ///< of any right-hand side so far
};

}  // namespace pliant::core
