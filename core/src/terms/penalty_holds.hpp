#pragma once

// The springs of model/penalty_hold.hpp: ½ k |P (x − guide − offset)|², where P projects on the direction that is held.
//
// A hold that takes hold again finds its nodes anywhere. The offset starts as their distance from the guides, and then
// eases to nothing, along an arc so that they keep their shape on the way.

#include "terms/step.hpp"
#include "terms/term.hpp"

namespace pliant::core {

struct PenaltyHolds : Term {
  static constexpr Account account = Account::own;

  PLIANT_SHARED static int rows(const auto& step) { return step.model.guided.size(); }

  template <class T>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, auto& sink) {
    const Guided& own = step.model.guided[row];
    const T stiffness = stiffness_of(step, own);
    const Vector2<T> gap = stretch(step, own, step.x);
    sink.energy(0.5 * stiffness * squared_norm(gap));
    add_between(sink, own.guide, own.node, stiffness * gap, stiffness * projection(step, hold_of(step, own)));
  }

  PLIANT_SHARED static double regime(const auto& team, const Step& step) {
    const Array<PenaltyHoldOf<double>>& holds = step.model.penalty_holds;
    return team.sum(holds.size(), [&](int i) { return is_active(step, holds[i]) ? 1 / (i + pi) : 0; });
  }

  /// A guide may lead its node by half an element, as a prescribed node leads its neighbours.
  PLIANT_STAGE static double step_bound(const auto& team, const Step& step, const Move& move) {
    if (!move.moves_held || rows(step) == 0) return 1;
    for (const PenaltyHoldOf<double>& hold : step.model.penalty_holds) {
      if (is_blocked(team, step, hold, move.from, move.by)) return 0;
    }
    const double furthest = team.max(rows(step), [&](int row) PLIANT_OUTLINE {
      const Guided& own = step.model.guided[row];
      if (stiffness_of(step, own) == 0 || move.by[own.guide] == Vec2{}) return 0.0;
      return norm(projection(step, hold_of(step, own)) * (move.by[own.guide] - move.by[own.node]));
    });
    return 1 / max(2 * furthest / step.model.scales.dx, 1.0);
  }

  PLIANT_STAGE static bool stall(const auto& team, const Step& step, const Vectors& move, Flags& stalled) {
    bool has_stalled = false;
    for (const PenaltyHoldOf<double>& hold : step.model.penalty_holds) {
      if (!is_blocked(team, step, hold, step.x, move)) continue;
      team.once([&] { stalled[hold.drive] = 1; });
      has_stalled = true;
    }
    return has_stalled;
  }

  template <class Team, class T>
  PLIANT_STAGE static void commit(const Team& team, const StepOf<T>& step, Array<T>& next) {
    for (const PenaltyHoldOf<T>& hold : step.model.penalty_holds) {
      // In a state that no step has led to, the body may have been put anywhere.
      if (is_active(step, hold) && step.inputs.integrator.substep.end > 0) {
        team.once([&] { next[hold.homing + Homing::left] = way_left(step, hold); });
      } else {
        plan_homing(team, step, hold, next);
      }
    }
  }

  template <class T>
  PLIANT_SHARED static bool is_active(const StepOf<T>& step, const PenaltyHoldOf<T>& hold) {
    return hold.active < 0 || step.inputs.goals[hold.active] >= 0.5;
  }

  template <class T>
  PLIANT_SHARED static const PenaltyHoldOf<T>& hold_of(const StepOf<T>& step, const Guided& own) {
    return step.model.penalty_holds[own.hold];
  }

  /// A node that a plain hold prescribes is left to that.
  template <class T>
  PLIANT_SHARED static T stiffness_of(const StepOf<T>& step, const Guided& own) {
    const PenaltyHoldOf<T>& hold = hold_of(step, own);
    return is_active(step, hold) && step.model.points.drive[own.node] < 0 ? hold.stiffness : T(0);
  }

  template <class T>
  PLIANT_SHARED PLIANT_OUTLINE static Matrix2<T> projection(const StepOf<T>& step, const PenaltyHoldOf<T>& hold) {
    if (!hold.is_roller()) return scaling(T(1));
    const T angle = step.signal(hold.angle);
    const Vector2<T> normal = angle == 0 && is_constant(angle) ? hold.along : rotation(angle) * hold.along;
    return outer(normal, normal);
  }

  template <class T>
  PLIANT_SHARED PLIANT_OUTLINE static Vector2<T> stretch(const StepOf<T>& step, const Guided& own,
                                                         const VectorsOf<T>& x) {
    const PenaltyHoldOf<T>& hold = hold_of(step, own);
    Vector2<T> gap = x[own.node] - x[own.guide];
    if (const T left = way_left(step, hold); left > 0 && is_active(step, hold)) {
      const T share = smooth(left);
      const Vector2<T> arm = x[own.guide] - x[step.model.guided[hold.guided.first].guide];
      const Matrix2<T> turn = rotation(share * step.internal[hold.homing + Homing::turn]) - scaling(T(1));
      gap -= share * vector_at(step.internal, own.offset) + turn * arm;
    }
    // Twice, or on a slanted roller the rounding of a long slide would push along the track.
    const Matrix2<T> onto = projection(step, hold);
    return onto * (onto * gap);
  }

 private:
  template <class T>
  PLIANT_SHARED static T way_left(const StepOf<T>& step, const PenaltyHoldOf<T>& hold) {
    const T stride = step.inputs.integrator.substep.length * step.internal[hold.homing + Homing::pace];
    return max(step.internal[hold.homing + Homing::left] - stride, T(0));
  }

  /// From where the nodes are now.
  template <class Team, class T>
  PLIANT_STAGE static void plan_homing(const Team& team, const StepOf<T>& step, const PenaltyHoldOf<T>& hold,
                                       Array<T>& next) {
    const Guided* own = &step.model.guided[hold.guided.first];
    const auto arm = [&](int i) { return step.x[own[i].guide] - step.x[own[0].guide]; };
    const auto gap = [&](int i) { return step.x[own[i].node] - step.x[own[i].guide]; };
    team.once([&] {
      const Matrix2<T> onto = projection(step, hold);
      Vector2<T> heading;
      T steps = 1;
      for (int i = 0; i < hold.guided.count; ++i) {
        heading += turn_between(arm(i), arm(i) + (gap(i) - gap(0)));
        steps = max(steps, hold.slowness * norm(onto * gap(i)));
      }
      const T angle = hold.guided.count > 1 ? atan2(heading.y, heading.x) : T(0);
      const Matrix2<T> turn = rotation(angle) - scaling(T(1));
      for (int i = 0; i < hold.guided.count; ++i) {
        const Vector2<T> offset = gap(i) - turn * arm(i);
        next[own[i].offset] = offset.x;
        next[own[i].offset + 1] = offset.y;
      }
      next[hold.homing + Homing::left] = 1;
      next[hold.homing + Homing::pace] = 1 / steps;
      next[hold.homing + Homing::turn] = angle;
    });
  }

  /// Whether it presses on something that cannot give way, and the move would press harder.
  PLIANT_STAGE static bool is_blocked(const auto& team, const Step& step, const PenaltyHoldOf<double>& hold,
                                      const Vectors& x, const Vectors& move) {
    const Guided* own = &step.model.guided[hold.guided.first];
    const Vec2 total = vector_sum(team, hold.guided.count, [&](int i) PLIANT_OUTLINE {
      if (move[own[i].guide] == Vec2{}) return Vec2{};
      const Vec2 pull = -stiffness_of(step, own[i]) * stretch(step, own[i], x);
      return Vec2{norm(pull), dot(pull, move[own[i].guide])};
    });
    return total.x > hold.stalling_force && total.y > 0;
  }
};

}  // namespace pliant::core
