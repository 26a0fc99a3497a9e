#pragma once

// The predictor: Newton's backward differences of the steps before, to the order that predicted the last one best.

#include "solver/workspace.hpp"

namespace pliant::core {

PLIANT_SHARED void extrapolate(const auto& team, const History& history, Vectors& move) {
  double weights[History::depth] = {};
  for (int k = 0; k < history.order; ++k) weights[k] = 1;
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

template <class Team>
PLIANT_SHARED void record_displacement(const Context<Team>& context, const Vectors& displacement) {
  History& history = context.state.history;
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
  context.team.once([&] { history.order = best_order; });
}

}  // namespace pliant::core
