#pragma once

// The part of a step's derivative that is too large for a tape: the mesh's Hessian, and a factor of
// the whole Hessian to precondition with.

#include "adjoint/model_with_matrix.hpp"
#include "adjoint/step_record.hpp"
#include "solver/preconditioner.hpp"

namespace pliant::core {

class Stiffness : public ModelWithMatrix {
 public:
  explicit Stiffness(const Model& model);

  /// Goes to the end of a sub-step, of a step that had these goals.
  void move_to(const StepRecord& record, const Array<double>& goals);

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

  Preconditioner<Solo, BlockFactor> inverse_{context_, factor_};
  Evaluation now_;
  bool has_gradient_ = false;
  bool is_fresh_ = false;  ///< the factor was made for this step
  int uses_ = 0;           ///< of the factor in this step
};

}  // namespace pliant::core
