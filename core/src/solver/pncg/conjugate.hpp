#pragma once

// Preconditioned nonlinear conjugate gradients (Shen et al., 2024), with the direction of Dai and Kou (2013).

#include "solver/pncg/jacobi.hpp"

namespace pliant::core {

/// The objective's second derivative along a move, at the last evaluation. The move is of free points, prolonged.
PLIANT_STAGE double objective_curvature(const auto& assembly, const Step& step, const Vectors& move, double convexity,
                                        double damping) {
  const auto& team = assembly.team;
  const double* inertia = coordinates(step.inputs.inertia);
  double sum =
      (1 + damping) * team.sum(2 * move.size(), [&](int i) { return inertia[i] * square(coordinates(move)[i]); });
  const auto add_slots = [&](int count) PLIANT_OUTLINE {
    sum += team.sum(count, [&](int i) {
      const HessianSlot& slot = assembly.slots.hessians[i];
      return (slot.a == slot.b ? 1 : 2) * dot(move[slot.a], slot.block * move[slot.b]);
    });
  };
  const auto add = [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::is_streamed) {
      sum += curvature_along(team, term, step, move, convexity);
    } else {
      for_hessian_slots(assembly, term, step, convexity, add_slots);
    }
  };
  for_each_mesh_term(step.model, add);
  for_each_coupling_term(step, add);
  for (int i = 0; i < LowRankPart::count(step.model); ++i) {
    const LowRankPart part{step, i};
    part.with_measure([&](const auto& q) { sum += part.stiffness() * square(slope_along(team, q, step, move)); });
  }
  return sum;
}

/// The directions of one descent.
template <class Team>
class ConjugateDirections {
 public:
  PLIANT_SHARED explicit ConjugateDirections(const Context<Team>& context)
      : context_(context), team_(context.team), work_(context.work), jacobi_(context) {}

  PLIANT_SHARED void forget() { has_past_ = false; }
  /// The workspace's move has been taken, and will be left as it is until the next direction is found.
  PLIANT_SHARED void remember() { has_past_ = true; }
  PLIANT_SHARED bool has_past() const { return has_past_; }

  /// Leaves the next direction in the workspace, as long as Newton's step along it, and returns the slope along it.
  /// `damping` times the inertia is added to the Hessian; after a change of it, the past must be forgotten.
  PLIANT_STAGE double find_direction(const Evaluation& now, const Vectors& old_gradient, double damping,
                                     bool is_noisy) {
    const Step step = context_.step(now);
    const Vectors& gradient = now.at->gradient;
    Vectors& direction = work_.direction;
    if (!has_past_) jacobi_.measure_steady_terms(step, damping);
    jacobi_.refresh(step, damping);
    scale(team_, direction, -1, gradient);
    jacobi_.apply(now.at->positions, direction);

    const double steepest = dot(team_, gradient, direction);
    const double slope = has_past_ ? conjugate(gradient, old_gradient, steepest, is_noisy) : steepest;
    old_steepest_ = steepest;
    prolong(team_, context_.model, direction);

    double curvature = 0;
    for (int convexity = 0; convexity <= 1 && !(curvature > 0); ++convexity) {
      curvature = objective_curvature(context_.assembly(), step, direction, convexity, damping);
    }
    const double length = curvature > 0 ? -slope / curvature : 1;
    scale(team_, direction, length, direction);
    note_stride(largest(team_, direction));
    return length * slope;
  }

  /// How far the minimum may still be. An iteration carries news across one element, so the softest modes take about as
  /// many to settle as a wave crosses elements in the step, and get up to their pace only slowly.
  PLIANT_SHARED double distance_left() const {
    const double horizon = context_.model.solver.horizon;
    return pace_ * horizon * max(1.0, horizon / strides_);
  }

 private:
  /// Adds β times the last move s to the direction −P g, whose slope is `steepest`. Returns the new slope.
  PLIANT_SHARED double conjugate(const Vectors& gradient, const Vectors& old_gradient, double steepest,
                                 bool is_noisy) const {
    // Powell's restart. On a quadratic the gradients would be orthogonal; contact and friction often spoil that.
    // So does rounding, but against that a long memory is the best defence.
    const double overlap = dot(team_, old_gradient, work_.direction);
    if (!is_noisy && abs(overlap) > 0.2 * abs(steepest)) return steepest;

    const double gs = dot(team_, gradient, work_.move);
    const double ys = gs - dot(team_, old_gradient, work_.move);  // y is the change in g
    const double gpy = overlap - steepest;
    const double ypy = gpy + (overlap - old_steepest_);  // as if P had not changed
    const double beta = (gpy - ypy * gs / ys) / ys;
    const double slope = steepest + beta * gs;
    if (!(ys > 0 && beta > 0 && slope < 0.1 * steepest)) return steepest;
    add(team_, work_.direction, work_.direction, beta, work_.move);
    return slope;
  }

  /// Strides vary severalfold from one to the next, so a short one says little unless it is very short.
  PLIANT_SHARED void note_stride(double stride) {
    pace_ = strides_++ == 0 ? stride : min((3 * pace_ + stride) / 4, 30 * stride);
  }

  const Context<Team>& context_;
  const Team& team_;
  Workspace& work_;
  Jacobi<Team> jacobi_;
  bool has_past_ = false;
  double old_steepest_ = 0;
  int strides_ = 0;
  double pace_ = 0;  ///< a running mean of the strides
};

}  // namespace pliant::core
