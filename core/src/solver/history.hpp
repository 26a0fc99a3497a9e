#pragma once

// The predictor: Newton's backward differences of the steps before, to the order that predicted the last one best.

#include "solver/workspace.hpp"

namespace pliant::core {

/// The displacement over a sub-step of this length.
PLIANT_SHARED void extrapolate(const auto& team, const History& history, double length, Vectors& move) {
  const double ratio = length / history.length;
  double weights[History::depth] = {};
  for (int k = 0; k < history.order; ++k) weights[k] = k == 0 ? ratio : weights[k - 1] * (ratio + k) / (k + 1);
  team.stream(2 * move.size(), [&, weights](int i) {
    double sum = 0;
    for (int k = 0; k < History::depth; ++k) sum += weights[k] * coordinates(history.differences[k])[i];
    coordinates(move)[i] = sum;
  });
}

/// The largest coordinate of a vector, leaving out prescribed ones.
template <class Team>
PLIANT_STAGE double largest_unprescribed(const Context<Team>& context, const Vectors& v) {
  return context.team.max(2 * v.size(),
                          [&](int i) { return abs(coordinates(v)[i]) * coordinates(context.topology.mobility)[i]; });
}

/// To the differences of the same polynomial at another spacing. With r the ratio, ∇ becomes 1 − (1 − ∇)ʳ.
PLIANT_STAGE void respace(const auto& team, History& history, double ratio) {
  constexpr int depth = History::depth;
  double powers[depth][depth] = {};  // row j has the coefficients of the (j + 1)th power
  for (int k = 0; k < depth; ++k) powers[0][k] = k == 0 ? ratio : powers[0][k - 1] * (k - ratio) / (k + 1);
  for (int j = 0; j < depth; ++j) {
    for (int k = j; k < depth && j > 0; ++k) {
      for (int i = j - 1; i < k; ++i) powers[j][k] += powers[j - 1][i] * powers[0][k - 1 - i];
    }
    Vectors& own = history.differences[j];
    scale(team, own, powers[j][j], own);
    for (int k = j + 1; k < depth; ++k) add(team, own, own, powers[j][k], history.differences[k]);
  }
}

template <class Team>
PLIANT_SHARED void record_displacement(const Context<Team>& context, const Vectors& displacement, double length) {
  History& history = context.state.history;
  if (length != history.length) respace(context.team, history, length / history.length);
  // What a sum of k terms would have missed by is the new difference k.
  double* miss = coordinates(context.work.spare);
  const double* last_miss = coordinates(displacement);
  double least_miss = largest_unprescribed(context, displacement);
  int best_order = 0;
  for (int k = 0; k < History::depth; ++k) {
    double* difference = coordinates(history.differences[k]);
    const double size = context.team.max(2 * displacement.size(), [&, last_miss, miss, difference](int i) {
      const double fresh = last_miss[i];
      const double next = fresh - difference[i];
      difference[i] = fresh;
      miss[i] = next;
      return abs(next) * coordinates(context.topology.mobility)[i];
    });
    last_miss = miss;
    if (size < least_miss) {
      least_miss = size;
      best_order = k + 1;
    }
  }
  context.team.once([&] {
    history.order = best_order;
    history.length = length;
  });
}

}  // namespace pliant::core
