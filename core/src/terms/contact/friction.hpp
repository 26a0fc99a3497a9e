#pragma once

// Coulomb friction, mollified and lagged as in IPC (Li et al., 2020): an energy of the slip, with each contact's normal
// force and frame held fixed. Those normally follow every iterate. Where friction in turn decides the normal force,
// that can go round in circles; then they lag behind, and each catches up more slowly when it overshoots.
//
// IPC measures the slip from the step's start, so what sticks creeps. Unless the scene states its ε_v, the slip within
// the mollified zone is remembered as elastic slip, which makes this a return mapping (Wriggers, 2006).

#include "terms/contact/directional_friction.hpp"
#include "terms/step.hpp"

namespace pliant::core {

struct Friction : Term {
  static constexpr bool is_lagged = true;
  static constexpr Account account = Account::dissipated;

  template <class T>
  PLIANT_SHARED static Span<ContactOf<T>> frames(const StepOf<T>& step) {
    if constexpr (std::is_same_v<T, double>) {
      if (step.active.lagged.frictions.first != nullptr) return step.active.lagged.frictions;
    }
    return step.active.contacts;
  }

  PLIANT_SHARED static int rows(const auto& step) { return frames(step).size(); }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    const ContactOf<T>& contact = frames(step)[row];
    if (contact.sliding_force == 0 && is_constant(contact.sliding_force)) return;
    const Potential<T> friction = contact.friction(step.sliding());
    sink.energy(friction.value);
    contact.spread(friction.slope * contact.tangent, sink.gradient);
    if (contact.neighbour != contact.pair.point) {
      sink.gradient(contact.neighbour, friction.slope * contact.lever);
      sink.gradient(contact.pair.point, -friction.slope * contact.lever);
    }
    // A tape follows only the points that are given a gradient.
    if constexpr (std::is_same_v<T, Real>)
      for_heading_nodes(step.model, contact.pair, [&](int node) { sink.gradient(node, RealVec2{}); });
    // The lever is too short to be worth its links in the matrix.
    if constexpr (Sink::wants_hessian) {
      const double exact = stiffness(step, contact);
      if (exact == 0) return;
      const Mat2 relative = positive(exact, sink.convexity) * outer(contact.tangent, contact.tangent);
      const double weights[3] = {1, contact.along - 1, -contact.along};
      contact.add_blocks(sink, [&](int i, int j) { return (weights[i] * weights[j]) * relative; });
    }
  }

  /// A node keeps the mean elastic slip of its own contacts, by their forces, and that of the corners on its edges.
  template <class Team, class T>
  PLIANT_STAGE static void commit(const Team& team, const StepOf<T>& step, Array<T>& next) {
    const Array<int>& places = step.model.surface.slips;
    if (places.empty()) return;
    const Span<ContactOf<T>> contacts = step.active.contacts;
    Array<T>& weights = step.inputs.slip_weights;
    team.for_each(weights.size(), [&](int i) { weights[i] = 0; });
    const auto place_of = [&](int i) {
      const Pair& pair = contacts[i / 2].pair;
      return pair.corner < 0 ? places[pair.point] : places[i % 2 == 0 ? pair.a : pair.b] + 1;
    };
    team.for_each(places.size(), [&](int node) {
      if (places[node] >= 0) next[places[node]] = next[places[node] + 1] = 0;
    });
    team.for_each_by_key(2 * contacts.size(), place_of, [&](int i) {
      const ContactOf<T>& contact = contacts[i / 2];
      const T weight = -contact.normal.slope * (i % 2 == 0 ? 1 - contact.along : contact.along);
      if (!(weight > 0) || contact.pair.kind == PairKind::guard) return;
      const T most = contact.sticking_slip(step.sliding());
      const int place = place_of(i);
      weights[place] += weight;
      next[place] += weight / weights[place] * (clamp(contact.trial_slip(step.sliding()), -most, most) - next[place]);
    });
  }

  PLIANT_SHARED static void add_transient_stiffness(const auto& team, const Step& step, Vectors& total) {
    by_node(team, frames(step), [&](const Contact& c) { total[c.pair.node()].y += abs(stiffness(step, c)); });
  }

  PLIANT_SHARED static bool lags(const auto& team, const Step& step) {
    const Span<Contact> contacts = step.active.contacts;
    return step.active.lagged.frictions.size() > 0 ||
           team.any(contacts.size(), [&](int i) { return contacts[i].sliding_force != 0; });
  }

  /// Predicts each node's friction, as a share of its sliding force, at the end of the move.
  PLIANT_STAGE static void update_duals(const auto& team, const Step& step, const Vectors* direction) {
    Vectors& duals = step.scratch.friction.duals;
    if (direction == nullptr) return clear(team, duals);
    by_node(team, frames(step), [&](const Contact& contact) {
      if (contact.sliding_force <= 0) return;
      const double force = contact.friction(step.sliding()).slope + stiffness(step, contact) * contact.slip(*direction);
      const double share = clamp(force / contact.sliding_force, -contact.factors[1], contact.factors[0]);
      duals[contact.pair.node()] = share * tangent_at_node(contact);
    });
  }

  /// Moves each lagged friction towards the iterate's own contact of that pair, or towards nothing if it has none.
  PLIANT_STAGE static void relax(const auto& team, const Step& step, Lagged& lagged) {
    FrictionScratch& own = step.scratch.friction;
    const Span<Contact> contacts = step.active.contacts;
    const int known = lagged.frictions.size();
    const auto enlist = [&](int first, int end) {
      by_node(team, {own.lagged.data() + first, own.lagged.data() + end}, [&](const Contact& contact) {
        const int i = static_cast<int>(&contact - own.lagged.data());
        if (i >= known) own.lags[i] = {};
        own.lags[i].leader = nullptr;
        own.lags[i].previous = own.last_lag[contact.pair.node()];
        own.last_lag[contact.pair.node()] = i;
      });
    };
    const auto find = [&](const Pair& pair) {
      int i = own.last_lag[pair.node()];
      while (i >= 0 && !(own.lagged[i].pair == pair)) i = own.lags[i].previous;
      return i;
    };
    const auto add_if_new = [&](int row, Emitter<Contact>& emit) {
      Contact contact = contacts[row];
      if (contact.sliding_force == 0 || find(contact.pair) >= 0) return;
      contact.sliding_force = 0;
      emit(contact);
    };

    team.for_each(own.last_lag.size(), [&](int point) { own.last_lag[point] = -1; });
    enlist(0, known);
    const int count = min(team.collect(contacts.size(), own.lagged, add_if_new, known), step.near.pairs.size());
    enlist(known, count);
    team.for_each(contacts.size(), [&](int row) {
      const int i = find(contacts[row].pair);
      if (i >= 0 && contacts[row].sliding_force != 0) own.lags[i].leader = &contacts[row];
    });
    team.for_each(count, [&](int i) { follow(step, own.lagged[i], own.lags[i]); });
    lagged.frictions = {own.lagged.data(), own.lagged.data() + count};
  }

 private:
  PLIANT_SHARED static void by_node(const auto& team, Span<Contact> contacts, const auto& visit) {
    team.for_each_by_key(
        contacts.size(), [&](int i) { return contacts[i].pair.node(); }, [&](int i) { visit(contacts[i]); });
  }

  PLIANT_SHARED static Vec2 tangent_at_node(const Contact& contact) {
    return contact.pair.corner < 0 ? contact.tangent : -contact.tangent;
  }

  /// Sliding friction has no curvature and the sticking zone is very narrow, so plain Newton steps leap across it, back
  /// and forth. In the primal-dual form (Chan, Golub and Mulet, 1999) a sliding contact whose force is expected to fall
  /// short of its limit has the stiffness that would stop it at that force. The answer is the same.
  PLIANT_SHARED static double stiffness(const Step& step, const Contact& contact) {
    const double slip = contact.trial_slip(step.sliding());
    const double sticking = contact.sticking_slip(step.sliding());
    const double factor = contact.factor_for(slip);
    if (abs(slip) < sticking) return factor * contact.sliding_force / sticking;
    const Vec2 dual = step.scratch.friction.duals[contact.pair.node()];
    if (dual == Vec2{}) return 0;
    return contact.sliding_force * (factor / abs(slip) - dot(dual, tangent_at_node(contact)) / slip);
  }

  PLIANT_SHARED static void follow(const Step& step, Contact& lagged, Lag& lag) {
    Contact goal = lag.leader != nullptr ? *lag.leader : lagged;
    if (lag.leader == nullptr) goal.sliding_force = 0;
    const auto force_of = [&](const Contact& c) { return c.friction(step.sliding()).slope * c.tangent; };
    const Vec2 error = force_of(goal) - force_of(lagged);
    lag.rate = dot(error, lag.error) < 0 ? max(0.5 * lag.rate, 1e-3) : min(1.2 * lag.rate, 1.0);
    lag.error = error;

    const bool is_new = lagged.sliding_force == 0 || dot(goal.tangent, lagged.tangent) <= 0;
    const double share = is_new ? 1 : lag.rate;
    const Vec2 tangent = lagged.tangent + share * (goal.tangent - lagged.tangent);
    lagged.tangent = tangent / norm(tangent);
    lagged.lever = (lagged.lever + share * (goal.lever - lagged.lever)) / norm(tangent);
    for (int k = 0; k < 2; ++k) lagged.factors[k] += share * (goal.factors[k] - lagged.factors[k]);
    lagged.along += lag.rate * (goal.along - lagged.along);
    lagged.sliding_force += lag.rate * (goal.sliding_force - lagged.sliding_force);
  }
};

}  // namespace pliant::core
