#pragma once

// Dirichlet conditions, by continuation: prescribed points go to their targets in legs, each as long as is safe.

#include "solver/workspace.hpp"

namespace pliant::core {

template <class Team>
class Dirichlet {
 public:
  PLIANT_SHARED explicit Dirichlet(const Context<Team>& context)
      : team_(context.team), model_(context.model), work_(context.work) {}

  /// Whether any drive has further to go, and can.
  PLIANT_STAGE bool are_underway(const Vectors& x) const {
    return team_.any(model_.driven.size(), [&](int i) {
      const int point = model_.driven[i];
      return is_swept(point) && !work_.stalled[model_.points.drive[point]] && !(x[point] == work_.targets[point]);
    });
  }

  /// Writes the next leg of each swept point's way into `move`.
  PLIANT_STAGE void plan(const Vectors& x, Vectors& move) const {
    team_.for_each(model_.drives.size(), [&](int d) {
      if (work_.stalled[d]) return for_points_of(d, [&](int point) { move[point] = {}; });
      bool is_there = true;
      for_points_of(d, [&](int point) {
        move[point] = work_.targets[point] - x[point];
        is_there = is_there && move[point] == Vec2{};
      });
      if (!is_there) follow_arc(d, x, move);
    });
  }

  /// After a move from x: the points that it took the whole way land exactly.
  PLIANT_SHARED void land(const Vectors& x, const Vectors& move, Vectors& reached) const {
    team_.for_each(model_.driven.size(), [&](int i) {
      const int point = model_.driven[i];
      if (is_swept(point) && move[point] == work_.targets[point] - x[point]) reached[point] = work_.targets[point];
    });
  }

 private:
  PLIANT_SHARED bool is_swept(int point) const { return model_.points.role[point] == Role::held; }

  PLIANT_SHARED void for_points_of(int drive, const auto& visit) const {
    const Range points = model_.drives[drive].points;
    for (int i = points.first; i < points.end(); ++i) {
      if (is_swept(model_.driven[i])) visit(model_.driven[i]);
    }
  }

  /// A long turn is taken in legs: along its chord the points would shrink towards each other.
  PLIANT_SHARED void follow_arc(int drive, const Vectors& x, Vectors& move) const {
    constexpr double longest_turn = 0.1;
    int count = 0;
    Vec2 centre;
    Vec2 shift;
    for_points_of(drive, [&](int point) {
      ++count;
      centre += x[point];
      shift += move[point];
    });
    centre = centre / count;
    shift = shift / count;
    Vec2 turn;
    for_points_of(drive, [&](int point) {
      const Vec2 arm = x[point] - centre;
      turn += turn_between(arm, arm + (move[point] - shift));
    });
    if (abs(turn.y) <= longest_turn * turn.x) return;

    const double angle = atan2(turn.y, turn.x);
    const double share = min(1.0, longest_turn / abs(angle));
    const Mat2 turn_back = rotation((share - 1) * angle);
    for_points_of(drive, [&](int point) {
      const Vec2 arm = x[point] - centre;
      if (share < 1) move[point] = share * shift + (turn_back * (arm + (move[point] - shift)) - arm);
    });
  }

  const Team& team_;
  const Model& model_;
  Workspace& work_;
};

}  // namespace pliant::core
