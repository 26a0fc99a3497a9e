#pragma once

// The part of a step's derivative that is too large for a tape: the mesh's Hessian, and a factor of
// the whole Hessian to precondition with.

#include "adjoint/step_record.hpp"
#include "solver/preconditioner.hpp"
#include "sparse/factor.hpp"
#include "team/solo.hpp"

namespace pliant::core {

/// However the steps were solved, they end at the same equations. This model has their matrix, in double precision.
Model with_matrix(Model model);

class Stiffness {
 public:
  explicit Stiffness(const Model& model);

  /// Goes to the end of a sub-step, of a step that had these goals.
  void move_to(const StepRecord& record, const Array<double>& goals);

  const Model& model() const { return model_; }
  const Topology& topology() const { return topology_; }
  Step step() const { return context_.step(now_); }
  const Vectors& positions() const { return now_.at->positions; }
  const Vectors& displacement() const { return now_.at->displacement; }
  const State& before() const { return state_; }
  const Vectors& inertia() const { return work_.inertia; }
  /// The gradient of the step's objective, before it is restricted to the anchors.
  const Vectors& unrestricted_gradient();
  /// The mesh's Hessian times v, between all points whatever their roles.
  void multiply(const Vectors& v, Vectors& result) const;

  /// Turns forces on the free points into their motions, roughly.
  void precondition(Vectors& v);
  /// Whether a result of that, which would do if it were so many times as long, can be trusted. If not, the next can.
  bool confirms(const Vectors& step, double leeway);

 private:
  void refresh();
  void assemble();

  Model model_;
  Topology topology_;
  State state_;
  Workspace work_;
  BlockFactor factor_;
  Solo team_;
  Context<Solo> context_;
  Preconditioner<Solo, BlockFactor> inverse_{context_, factor_};
  Evaluation now_;
  bool has_gradient_ = false;
  bool is_fresh_ = false;  ///< the factor was made for this step
  int uses_ = 0;           ///< of the factor in this step
};

}  // namespace pliant::core
