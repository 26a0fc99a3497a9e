#pragma once

// Enters a sub-step in the Ledger.
//
// Every force does work by the trapezoidal rule: the mean of its values at the two ends, times the way between them. No
// account is found from the others, so they balance only as far as the run is right. The integrator has one too. It is
// the work of its own force of inertia, less the kinetic energy that this has bought.
//
// A state that no step has led to only opens the accounts. There gravity alone acts, and every other force sets in over
// the next sub-step.

#include "probes/hold.hpp"
#include "probes/stored_energy.hpp"
#include "terms/elements/eshelby.hpp"

namespace pliant::core {

/// The gradients of the terms whose work has an account, at each point.
template <class T>
struct AccountedForces {
  VectorsOf<T>& dissipative;
  VectorsOf<T>& contact;
  VectorsOf<T>& buoyant;
  T contact_energy = 0;

  /// add(term, vectors) must add a term's gradient, on colliders too, and return its energy.
  PLIANT_SHARED void gather(const auto& step, const auto& add) {
    for_each_term(step.model, [&]<class Kind>(const Kind& term) {
      if constexpr (Kind::account == Account::contact) contact_energy += add(term, contact);
      if constexpr (Kind::account == Account::dissipated) add(term, dissipative);
      if constexpr (Kind::account == Account::gravity) add(term, buoyant);
    });
  }
};

template <class Team, class T>
class Bookkeeper {
 public:
  /// `next` starts as a copy of the internal variables.
  PLIANT_SHARED Bookkeeper(const Team& team, const StepEndOf<T>& end, Array<T>& next)
      : team_(team), end_(end), model_(end.model), ledger_(end.model.ledger), next_(next) {}

  PLIANT_STAGE void enter(const AccountedForces<T>& forces) {
    team_.for_each(model_.point_count(), [&](int point) { note_point(point, forces); });
    stored_ = forces.contact_energy;
    for_each_coupling_term(end_, [&]<class Kind>(const Kind& term) {
      if constexpr (Kind::account == Account::stored)
        stored_ += team_.sum(term.rows(end_), [&](int row) PLIANT_OUTLINE { return row_gradient(term, end_, row); });
    });

    Work supplied = enter_drives(forces);
    model_.actuators.for_each_table([&](const auto& table) {
      for (int i = 0; i < table.actuators.size(); ++i) {
        const int number = table.first + i;
        supplied +=
            book(ledger_.works + model_.drives.size() + number, work_of(table.actuators[i], ledger_.memories[number]));
      }
    });
    for (int b = 0; b < model_.bodies.size(); ++b)
      supplied -= book(ledger_.weights + b, work_in(Ledger::weight, model_.bodies[b].nodes));
    const Range points{0, model_.point_count()};
    supplied -= book(ledger_.first + Ledger::lost, work_in(Ledger::dissipative, points) + rubbed_);
    supplied -= book(ledger_.first + Ledger::integrated, work_in(Ledger::inertial, points));
    settle_entrained();
    settle(supplied, forces.contact_energy);
  }

 private:
  /// By the forces that a sub-step starts with, and by those that it ends with.
  using Work = Vector2<T>;

  PLIANT_SHARED bool is_opening() const { return end_.inputs.integrator.substep.end == 0; }
  PLIANT_SHARED bool is_static() const { return model_.integrator == Integrator::statics; }
  PLIANT_SHARED int place_of(Ledger::Column column, int point) const {
    return ledger_.vectors + 2 * (column * model_.point_count() + point);
  }
  PLIANT_SHARED Vector2<T> recall(int place) const { return vector_at(end_.internal, place); }
  PLIANT_SHARED void note(int place, const Vector2<T>& value) const {
    next_[place] = value.x;
    next_[place + 1] = value.y;
  }
  PLIANT_SHARED void note_force(int place, const Vector2<T>& force) const {
    note(place, is_opening() ? Vector2<T>{} : force);
  }

  PLIANT_STAGE Work book(int account, const Work& work) const {
    team_.once([&] { next_[account] += 0.5 * (work.x + work.y); });
    return work;
  }

  /// Of the forces that have been noted from this place on, for a range of points or of a list of them.
  PLIANT_STAGE Work work_from(int place, Range range, const int* list = nullptr) const {
    return vector_sum(team_, range.count, [&](int i) {
      const Vector2<T> way = end_.u[list != nullptr ? list[range.first + i] : range.first + i];
      return Work{dot(recall(place + 2 * i), way), dot(vector_at(next_, place + 2 * i), way)};
    });
  }
  PLIANT_SHARED Work work_in(Ledger::Column column, Range points) const {
    return work_from(place_of(column, points.first), points);
  }

  /// Splits the integrator's force (terms/inertia.hpp) into weight, damping and inertia.
  PLIANT_SHARED PLIANT_OUTLINE void note_point(int point, const AccountedForces<T>& forces) const {
    const Inertia<T>& law = end_.inputs.integrator;
    const T mass = model_.points.mass[point];
    const Vector2<T> velocity = end_.velocities[point];
    const Vector2<T> before = recall(place_of(Ledger::velocity, point));
    const Vector2<T> gain = velocity - before;
    const Vector2<T> weight = forces.buoyant[point] - mass * law.gravity;
    Vector2<T> damping;
    Vector2<T> inertial;
    if (is_static()) {
      inertial = (mass * law.by_displacement) * end_.u[point];  // the tether
    } else {
      damping =
          model_.integrator == Integrator::euler ? (law.rate - law.by_velocity) * before : model_.damping * velocity;
      // A gap that closes within a sub-step stops a node without storing its energy, as an inelastic impact does.
      inertial =
          (mass * law.rate) * (gain - T(law.lead) * recall(place_of(Ledger::gain, point))) + forces.contact[point];
    }
    note(place_of(Ledger::velocity, point), velocity);
    note_force(place_of(Ledger::gain, point), gain);
    note_force(place_of(Ledger::dissipative, point), forces.dissipative[point] + mass * damping);
    note(place_of(Ledger::inertial, point), is_opening() ? -weight : inertial);
    note(place_of(Ledger::weight, point), weight);
  }

  PLIANT_SHARED Work enter_drives(const AccountedForces<T>& forces) const {
    team_.for_each(model_.driven.size(), [&](int i) {
      const int point = model_.driven[i];
      const bool is_collider = Range{model_.node_count, model_.colliders.size()}.contains(point);
      note_force(ledger_.reactions + 2 * i,
                 is_collider ? forces.contact[point] + forces.dissipative[point] : HeldPoint<T>{end_, point}.force());
    });
    Work total;
    for (int d = 0; d < model_.drives.size(); ++d) {
      const Range points = model_.drives[d].points;
      total += book(ledger_.works + d, work_from(ledger_.reactions + 2 * points.first, points, ledger_.moved.data()));
    }
    return total;
  }

  /// In the first of the ways of terms/actuators/tables.hpp that suits it.
  template <class Kind>
  PLIANT_SHARED Work work_of(const Kind& actuator, int memory) {
    if constexpr (HasEffort<Kind, T>) {
      return work_of(actuator.effort(team_, end_), memory);
    } else if constexpr (HasPotential<Kind>) {
      return work_of(effort_on_measure(team_, end_, actuator), memory);
    } else if constexpr (HasLoads<Kind, T>) {
      team_.for_each(actuator.nodes.size(), [&](int i) { note_force(memory + 2 * i, actuator.load(end_, i)); });
      return work_from(memory, {0, actuator.nodes.size()}, actuator.nodes.data());
    } else {
      static_assert(HasRows<Kind>, "an actuator with no rows and no loads must have an effort");
      team_.for_each(model_.node_count, [&](int node) { note(memory + 2 * node, {}); });
      team_.once([&] {
        for (int row = 0; row < actuator.rows(); ++row) {
          row_gradient(actuator, end_, row, [&](int node, const Vector2<T>& gradient) {
            note_force(memory + 2 * node, vector_at(next_, memory + 2 * node) - gradient);
          });
        }
      });
      return work_from(memory, {0, model_.node_count});
    }
  }

  PLIANT_STAGE Work work_of(const Effort<T>& effort, int memory) {
    const Vector2<T> last = recall(memory + 2);
    const bool waits = effort.is_stroke && is_opening();
    if (!waits || !is_as_built(team_, end_)) stored_ += effort.stored;
    team_.once([&] {
      note_force(memory, effort.force);
      note(memory + 2, waits ? last : effort.travel);
    });
    if (is_opening()) return {};
    rubbed_ += effort.lost;
    return {dot(recall(memory), effort.travel - last), dot(effort.force, effort.travel - last)};
  }

  /// What still moves with the bodies is not lost yet.
  PLIANT_SHARED void settle_entrained() const {
    if (is_static()) return;
    T energy = 0;
    for_each_term(model_, [&]<class Kind>(const Kind& term) {
      if constexpr (Kind::is_inertial)
        energy += term.kinetic_energy(team_, end_, [&](int node) { return end_.velocities[node]; });
    });
    team_.once([&] {
      if (!is_opening())
        next_[ledger_.first + Ledger::lost] -= energy - end_.internal[ledger_.first + Ledger::entrained];
      next_[ledger_.first + Ledger::entrained] = energy;
    });
  }

  /// Leaves in the integrator's account only what it has lost. `supplied` is what all other accounts leave over.
  PLIANT_SHARED void settle(const Work& supplied, T contact_energy) const {
    const Range nodes{0, model_.node_count};
    const T held =
        is_static() ? strain_energy(team_, end_, nodes) + stored_ : kinetic_energy(team_, end_, nodes) + contact_energy;
    const T rise = is_opening() ? T(0) : held - end_.internal[ledger_.first + Ledger::held];
    // On a path of equilibria the energy rises by something between the work of the loads at either end. If it rises by
    // less, the scene has snapped, and no force is there to say where the rest has gone. It jumps to its start too.
    const bool has_jumped = rise < min(supplied.x, supplied.y) || end_.inputs.integrator.substep.is_still;
    const T loss = !is_static() ? -rise : has_jumped ? 0.5 * (supplied.x + supplied.y) - rise : T(0);
    team_.once([&] {
      next_[ledger_.first + Ledger::integrated] += loss;
      next_[ledger_.first + Ledger::held] = held;
      next_[ledger_.first + Ledger::stored] = stored_;
    });
  }

  const Team& team_;
  const StepEndOf<T>& end_;
  const ModelOf<T>& model_;
  const Ledger& ledger_;
  Array<T>& next_;
  T stored_ = 0;
  Work rubbed_;  ///< within the actuators
};

}  // namespace pliant::core
