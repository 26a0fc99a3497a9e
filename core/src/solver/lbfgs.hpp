#pragma once

// L-BFGS (Nocedal, 1980): corrects a kept factor by what the last few iterations have shown of the present Hessian.

#include "solver/workspace.hpp"

namespace pliant::core {

template <class Team>
class Lbfgs {
 public:
  PLIANT_SHARED explicit Lbfgs(const Context<Team>& context) : team_(context.team), work_(context.work) {}

  PLIANT_SHARED void forget() { count_ = 0; }

  PLIANT_SHARED void remember(const Vectors& move, const Vectors& old_gradient, const Vectors& new_gradient) {
    const int slot = slot_of(-1);
    add(team_, work_.gradient_changes[slot], new_gradient, -1, old_gradient);
    const double curvature = dot(team_, move, work_.gradient_changes[slot]);
    count_ = min(count_, capacity - 1);
    if (!(curvature > 0)) return;  // it would spoil the descent
    copy(team_, work_.position_changes[slot], move);
    inverse_curvatures_[slot] = 1 / curvature;
    newest_ = slot;
    ++count_;
  }

  /// direction = −(inverse Hessian) · gradient, by the two-loop recursion around a preconditioner.
  PLIANT_STAGE void find_direction(const Vectors& gradient, const auto& precondition, Vectors& direction) const {
    double shares[capacity] = {};
    scale(team_, direction, -1, gradient);
    for (int age = 0; age < count_; ++age) {
      const int slot = slot_of(age);
      shares[age] = inverse_curvatures_[slot] * dot(team_, work_.position_changes[slot], direction);
      add(team_, direction, direction, -shares[age], work_.gradient_changes[slot]);
    }
    precondition(direction);
    for (int age = count_ - 1; age >= 0; --age) {
      const int slot = slot_of(age);
      const double share = inverse_curvatures_[slot] * dot(team_, work_.gradient_changes[slot], direction);
      add(team_, direction, direction, shares[age] - share, work_.position_changes[slot]);
    }
  }

 private:
  static constexpr int capacity = Workspace::remembered_steps;

  PLIANT_SHARED int slot_of(int age) const { return (newest_ - age + capacity) % capacity; }

  const Team& team_;
  Workspace& work_;
  double inverse_curvatures_[capacity] = {};
  int newest_ = 0;
  int count_ = 0;
};

}  // namespace pliant::core
