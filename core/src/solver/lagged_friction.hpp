#pragma once

// Friction's forces and frames normally follow every iterate. Where friction in turn decides the normal force, that
// can go round in circles. Then they lag behind instead, and each catches up more slowly whenever it has overshot.

#include "solver/objective.hpp"

namespace pliant::core {

template <class Team>
class LaggedFriction {
 public:
  PLIANT_SHARED explicit LaggedFriction(const Context<Team>& context) : context_(context), work_(context.work) {}

  [[nodiscard]] PLIANT_SHARED Contacts contacts() const { return {work_.lagged.data(), work_.lagged.data() + count_}; }

  /// Moves each term towards that of the iterate's own contact, or towards nothing if it has none.
  PLIANT_STAGE void catch_up(const Evaluation& now) {
    count_ = context_.team.once([&] {
      int count = count_;
      for (const Contact& contact : now.contacts) work_.last_lag[contact.pair.point] = -1;
      for (int i = 0; i < count; ++i) work_.last_lag[work_.lagged[i].pair.point] = -1;
      for (int i = 0; i < count; ++i) {
        work_.lags[i].leader = nullptr;
        enlist(i);
      }
      for (const Contact& contact : now.contacts) {
        if (contact.sliding_force == 0) continue;
        int i = find(contact.pair);
        if (i < 0) {
          if (count == context_.state.near.pairs.size()) continue;
          i = count++;
          work_.lagged[i] = contact;
          work_.lagged[i].sliding_force = 0;
          work_.lags[i] = {};
          enlist(i);
        }
        work_.lags[i].leader = &contact;
      }
      for (int i = 0; i < count; ++i) follow(work_.lagged[i], work_.lags[i], now.at->displacement);
      return count;
    });
  }

 private:
  /// Puts a term on its node's list.
  PLIANT_SHARED void enlist(int i) const {
    int& last = work_.last_lag[work_.lagged[i].pair.point];
    work_.lags[i].previous = last;
    last = i;
  }

  /// The term of a pair, or -1.
  [[nodiscard]] PLIANT_SHARED int find(const Pair& pair) const {
    int i = work_.last_lag[pair.point];
    while (i >= 0 && !(work_.lagged[i].pair == pair)) i = work_.lags[i].previous;
    return i;
  }

  PLIANT_SHARED void follow(Contact& lagged, Lag& lag, const Vectors& displacement) const {
    Contact goal = lag.leader != nullptr ? *lag.leader : lagged;
    if (lag.leader == nullptr) goal.sliding_force = 0;
    const auto force_of = [&](const Contact& contact) {
      return contact.friction(displacement, sticking_slip(context_.model)).slope * contact.tangent;
    };
    const Vec2 error = force_of(goal) - force_of(lagged);
    lag.rate = dot(error, lag.error) < 0 ? max(0.5 * lag.rate, 1e-3) : min(1.2 * lag.rate, 1.0);
    lag.error = error;

    if (lagged.sliding_force == 0) lagged.tangent = goal.tangent;
    const Vec2 aligned = dot(goal.tangent, lagged.tangent) < 0 ? -goal.tangent : goal.tangent;
    const Vec2 tangent = lagged.tangent + lag.rate * (aligned - lagged.tangent);
    lagged.tangent = tangent / norm(tangent);
    lagged.along += lag.rate * (goal.along - lagged.along);
    lagged.sliding_force += lag.rate * (goal.sliding_force - lagged.sliding_force);
  }

  const Context<Team>& context_;
  Workspace& work_;
  int count_ = 0;
};

}  // namespace pliant::core
