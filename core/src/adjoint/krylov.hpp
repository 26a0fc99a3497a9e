#pragma once

// Solves a run of linear systems that are nearly symmetric and change little from one to the next.
//
// The method is that of left conjugate directions (Yuan et al., 2004). On a symmetric system it is conjugate gradients;
// unlike them it takes any directions, so the last solutions' changes go first, and the preconditioner may be renewed
// at any time.

#include <algorithm>
#include <vector>

#include "math/interruption.hpp"
#include "team/solo.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

class Krylov {
 public:
  explicit Krylov(int size) : solution_(size), residual_(size), change_(size), changes_(remembered, change_) {}

  const Vectors& solution() const { return solution_; }

  /// Iterates until the relative error, in the energy norm, is `tolerance` times the relative change of the solution.
  /// The system has multiply(v, result), precondition(v) and confirms(step, share). Returns false if it gets nowhere.
  bool solve(auto& system, const Vectors& right_side, double tolerance) {
    restart(system, right_side);
    clear(team, change_);
    for (const Vectors& guess : changes_) {
      copy(team, next().along, guess);
      descend(system);
    }
    double noise = 1e-11;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      if (count_ == most_directions) restart(system, right_side);
      Vectors& step = next().along;
      copy(team, step, residual_);
      system.precondition(step);
      const double error = abs(dot(team, step, residual_));
      const double allowed = square(tolerance * share_of_change() + noise) * abs(dot(team, solution_, right_side));
      if (!is_finite(error)) return false;
      if (error > allowed) {
        // A system that is nearly singular has fewer digits to give.
        if (iteration >= most_directions / 2) noise = min(2 * noise, 1e-6);
        if (!descend(system)) restart(system, right_side);
      } else if (error == 0 || system.confirms(step, sqrt(allowed / error))) {
        move(1, step);  // as in the forward solve, the last one is taken on trust
        remember_change();
        return true;
      }
    }
    return false;
  }

 private:
  struct Direction {
    Vectors along;
    Vectors product;  ///< with the matrix; at right angles to the directions before
    double curvature = 0;
  };

  static constexpr Solo team{};
  static constexpr int remembered = 3;
  static constexpr int most_directions = 60;
  static constexpr int most_iterations = 600;

  void restart(auto& system, const Vectors& right_side) {
    heed_interruption();
    system.multiply(solution_, residual_);
    add(team, residual_, right_side, -1, residual_);
    count_ = 0;
  }

  Direction& next() {
    if (count_ == count_of(directions_)) directions_.push_back({change_, change_});
    return directions_[count_];
  }

  /// Not in the energy norm: the last solution strains a stiff part that has turned since, and would count for far too
  /// much.
  double share_of_change() const {
    const double change = largest(team, change_);
    return change > 0 ? change / max(largest(team, solution_), change) : 0;
  }

  /// Goes along the next direction, unless it holds nothing new.
  bool descend(auto& system) {
    heed_interruption();
    Direction& now = next();
    system.multiply(now.along, now.product);
    const double whole = dot(team, now.along, now.product);
    for (int i = 0; i < count_; ++i) {
      const Direction& old = directions_[i];
      const double overlap = dot(team, old.along, now.product) / old.curvature;
      add(team, now.along, now.along, -overlap, old.along);
      add(team, now.product, now.product, -overlap, old.product);
    }
    now.curvature = dot(team, now.along, now.product);
    if (!(abs(now.curvature) > 1e-12 * abs(whole))) return false;
    const double length = dot(team, now.along, residual_) / now.curvature;
    move(length, now.along);
    add(team, residual_, residual_, -length, now.product);
    ++count_;
    return true;
  }

  void move(double length, const Vectors& direction) {
    add(team, solution_, solution_, length, direction);
    add(team, change_, change_, length, direction);
  }

  void remember_change() {
    std::rotate(changes_.begin(), changes_.end() - 1, changes_.end());
    copy(team, changes_.front(), change_);
  }

  Vectors solution_;
  Vectors residual_;
  Vectors change_;
  std::vector<Vectors> changes_;  ///< the latest first
  std::vector<Direction> directions_;
  int count_ = 0;
};

}  // namespace pliant::core
