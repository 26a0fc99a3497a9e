#pragma once

// How a step is cut into sub-steps.
//
// A sub-step is a step halved so many times, and starts at a multiple of its own length. So the last one ends exactly
// with the step, a factor serves for many, and a small change to a scene mostly leaves the choice as it was.
//
// A static scene has no inertia to keep its minimisations tame, so where it needs that it has a tether: it creeps, as
// through honey. Further sub-steps at the same load, on ever weaker tethers, then bring it to rest. This is
// pseudo-transient continuation (Kelley and Keyes, 1998).

#include "terms/inertia.hpp"

namespace pliant::core {

struct Pace {
  /// In steps. An error is put up with at this length, and a failure is final.
  static constexpr double shortest = 0x1p-24;

  double elapsed = 0;        ///< of the present step
  double length = 1;         ///< of the next attempt
  double last_length = 0;    ///< 0 if no sub-step has led here
  double recent_error = 0;   ///< at `length`, in tolerances
  double trouble_until = 0;  ///< the end of the last attempt that was refused
  double tether = 0;         ///< 0 stands for the first
  double motion = 0;         ///< of a static step so far, m
  int taken = 0;             ///< sub-steps, in the present step
  int failures = 0;          ///< likewise
  int drifts = 0;            ///< sub-steps on the least tether, likewise
  bool is_cautious = false;  ///< the next attempt is to be of first order
  bool is_starting = false;  ///< the present step only brings a static scene to rest at t = 0
  bool is_rough = false;     ///< a sub-step of the present step is unconverged

  PLIANT_SHARED Substep next(const Model& model, double step) const {
    Substep substep{step, min(elapsed + length, 1.0), length, 0, elapsed < 1 ? length / (1 - elapsed) : 1};
    if (model.integrator == Integrator::statics) {
      substep.tether = next_tether(model);
      substep.is_still = is_starting;
      substep.adds_speed = taken > 0;
    } else if (model.integrator != Integrator::euler && last_length > 0 && !is_cautious) {
      substep.ratio = length / last_length;
    }
    return substep;
  }

  /// A step of the scene's own length is worth a longer try, as cutting it changes the answer.
  PLIANT_SHARED int most_iterations(const Model& model) const {
    const bool is_whole = model.integrator != Integrator::adaptive && length == 1 && taken + failures == 0;
    return (is_whole && model.solver.must_converge ? 3 : 1) * model.solver.max_iterations;
  }

  /// Whether an attempt that has not converged, but has moved so far, is still a stretch of the way to rest.
  PLIANT_SHARED bool may_creep(const Model& model, double moved) const {
    return model.integrator == Integrator::statics && elapsed == 1 && taken < 500 && moved > 0.01 * model.scales.dx;
  }

  /// After any other attempt that has not converged. Returns whether another is worth making.
  PLIANT_SHARED bool cut(const Model& model) {
    const double failed = next_tether(model);
    ++failures;
    if (model.integrator != Integrator::statics) return shorten(0.25) && failures < 100;
    if (elapsed < 1 && length > 0x1p-6) shorten(0.25);
    tether = max(16 * failed, failures > 1 ? 1e7 * model.statics.least_tether : 0.0);
    return failures < 30 && tether < 1e16 * model.statics.least_tether;
  }

  /// After an attempt with this error, in tolerances. Returns false if it stands.
  PLIANT_SHARED bool refine(double error) {
    if (!(error > 1)) return false;
    double factor = 0.5;
    while (factor > 0x1p-4 && error * factor * square(factor) > 0.7) factor /= 2;
    return shorten(factor);
  }

  /// After a sub-step in time. Returns whether it has ended the step.
  PLIANT_SHARED bool advance(double error, bool was_easy) {
    // The error of an oscillation passes through zero, and a new length costs a new factor.
    recent_error = max(error, 0.7 * recent_error);
    last_length = length;
    elapsed += length;
    is_cautious = false;
    ++taken;
    if (was_easy && length < 1 && elapsed >= trouble_until && 8 * recent_error < 0.8 &&
        floor(elapsed / (2 * length)) * 2 * length == elapsed) {
      length *= 2;
      recent_error *= 8;
    }
    return elapsed == 1;
  }

  /// After a static one, which has moved so far, and which rounding would move by `noise` on the least tether. Returns
  /// whether it has ended the step.
  PLIANT_SHARED bool relax(const Model& model, double moved, double noise, int iterations, bool has_converged) {
    const Statics& statics = model.statics;
    const double used = next_tether(model);
    const bool was_loading = elapsed < 1;
    was_loading ? advance(0, is_easy(model, iterations)) : ++taken;
    motion = max(motion, moved);
    const double easing = !has_converged                                      ? 0.5
                          : iterations <= 10 && moved < 0.1 * model.scales.dx ? 16
                          : is_easy(model, iterations)                        ? 3
                                                                              : 1.2;
    tether = used / (was_loading && used <= statics.first_tether && moved < model.scales.dx ? 16 : easing);
    if (elapsed < 1) tether = max(tether, statics.first_tether);  // friction makes a weak one hard to solve
    const double dx = model.scales.dx;
    const bool is_at_rest = moved <= max(10 * model.solver.tolerance * max(motion, 1e-4 * dx),
                                         min(noise * statics.least_tether / used, 0.01 * dx));
    if (elapsed < 1 || (!has_converged && model.solver.must_converge) || used > statics.first_tether) return false;
    // Even the least tether could be what bears a free body's load.
    drifts += used <= statics.least_tether ? 1 : 0;
    return is_at_rest || statics.is_all_held();
  }

  PLIANT_SHARED static bool is_easy(const Model& model, int iterations) {
    return !model.solver.must_converge || 3 * iterations < model.solver.max_iterations;
  }

  /// Makes ready for the next step.
  PLIANT_SHARED void restart() { *this = {.length = length, .last_length = last_length, .recent_error = recent_error}; }

 private:
  PLIANT_SHARED double next_tether(const Model& model) const {
    return max(tether, taken + failures == 0 ? model.statics.first_tether : model.statics.least_tether);
  }

  PLIANT_SHARED bool shorten(double factor) {
    if (length <= shortest) return false;
    trouble_until = elapsed + length;
    length = max(factor * length, +shortest);
    recent_error = 0;
    return true;
  }
};

}  // namespace pliant::core
