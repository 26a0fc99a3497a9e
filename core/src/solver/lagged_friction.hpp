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
  PLIANT_SHARED void catch_up(const Evaluation& now) {
    count_ = context_.team.once([&] {
      int count = count_;
      for (int i = 0; i < count; ++i) work_.lags[i].leader = nullptr;
      for (const Contact& contact : now.contacts) {
        if (contact.sliding_force == 0) continue;
        const int i = find(contact.pair, count);
        if (i == context_.state.near.pairs.size()) continue;
        if (i == count) {
          work_.lagged[count] = contact;
          work_.lagged[count].sliding_force = 0;
          work_.lags[count++] = {};
        }
        work_.lags[i].leader = &contact;
      }
      for (int i = 0; i < count; ++i) follow(work_.lagged[i], work_.lags[i], now.at->displacement);
      return count;
    });
  }

 private:
  [[nodiscard]] PLIANT_SHARED int find(const Pair& pair, int count) const {
    int i = 0;
    while (i < count && !(work_.lagged[i].pair == pair)) ++i;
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
