#pragma once

// Added mass, as in Lighthill's reactive theory (1971). Each point of an outline has a mass m of water that follows its
// speed w along the normal, and slides freely along the tangent. So the water pushes back with m dw/dt, and has the
// kinetic energy ½ m w². Water that is newly taken on starts from rest, which is the slamming of von Kármán (1929).
// Water that is left behind keeps its momentum.
//
// The past values of w are internal variables. Were they found again from the velocities and the present normal, a body
// that glides fast could gain energy.

#include "terms/fluid/wetting.hpp"

namespace pliant::core {

struct AddedMass : Term {
  static constexpr bool is_inertial = true;
  static constexpr Account account = Account::dissipated;

  /// A point's internal variables. A flow is w times the share that is wet, and so a momentum.
  enum Variable { last_flow, earlier_flow, last_share, variable_count };

  PLIANT_SHARED static int rows(const auto& step) {
    return is_moving(step) && step.model.fluid.variables >= 0 ? step.model.fluid.points.size() : 0;
  }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    const HullPointOf<T>& point = step.model.fluid.points[row];
    const WettingOf<T>& wetting = step.inputs.wetting[row];
    if (wetting.share == 0) return;
    const T* past = past_of(step, row);
    const T coasting = past[last_flow] + step.inputs.integrator.lead * (past[last_flow] - past[earlier_flow]);
    const T gain = speed_of(step, row) - coasting / max(wetting.share, past[last_share]);
    const T mass = wetting.share * point.added_mass;
    const Vector2<T> normal = perpendicular(wetting.tangent);
    sink.energy(0.5 * mass * square(gain));
    add_at(sink, point, (mass * step.rate() * gain) * normal,
           [&] { return (mass * square(step.rate())) * outer(normal, normal); });
  }

  template <class T>
  PLIANT_SHARED static T kinetic_energy(const auto& team, const StepOf<T>& step, const auto& velocity_of) {
    const FluidOf<T>& fluid = step.model.fluid;
    return team.sum(fluid.variables >= 0 ? fluid.points.size() : 0, [&](int row) PLIANT_OUTLINE {
      const WettingOf<T>& wetting = step.inputs.wetting[row];
      const T mass = wetting.share * fluid.points[row].added_mass;
      return 0.5 * mass * square(cross(wetting.tangent, value_at(fluid.points[row], velocity_of)));
    });
  }

  /// It takes the state's velocities, so the water already moves with a body that starts in motion, or is placed.
  template <class End, class T>
  PLIANT_SHARED static void commit(const auto& team, const End& end, Array<T>& next) {
    const FluidOf<T>& fluid = end.model.fluid;
    if (fluid.variables < 0) return;
    team.for_each(fluid.points.size(), [&](int row) {
      const WettingOf<T>& wetting = end.inputs.wetting[row];
      const Vector2<T> velocity = value_at(fluid.points[row], [&](int node) { return end.velocities[node]; });
      const T* past = past_of(end, row);
      const T kept = wetting.share < past[last_share] ? wetting.share / past[last_share] : T(1);
      T* own = &next[fluid.variables + variable_count * row];
      own[last_flow] = wetting.share * cross(wetting.tangent, velocity);
      own[earlier_flow] = kept * past[last_flow];
      own[last_share] = wetting.share;
    });
  }

 private:
  template <class T>
  PLIANT_SHARED static const T* past_of(const StepOf<T>& step, int row) {
    return &step.internal[step.model.fluid.variables + variable_count * row];
  }

  template <class T>
  PLIANT_SHARED static T speed_of(const StepOf<T>& step, int row) {
    return cross(step.inputs.wetting[row].tangent, velocity_at(step.model.fluid.points[row], step));
  }
};

}  // namespace pliant::core
