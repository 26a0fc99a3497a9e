#pragma once

// A table for each kind of actuator. A kind is a struct, on the scalar T, of plain values and Arrays. It has
//
//     type()                     its name in a scene, what it does, its Keys besides "name", "type" and "body", and its
//                                probes
//     read(reader)               makes one from an ActuatorReader
//
// and whichever it needs of these, which are as in terms/term.hpp:
//
//     rows(), add(step, row, sink)
//                                it must name the same blocks whatever its command: they are its sparsity pattern
//     begin_step(team, step)     is called from the scene's last actuator of a kind to its first
//     nodes, load(step, i)       dead loads: the force on each of those nodes
//     commit(step, row, next)    for the variables that it has from reader.internal_variables()
//     failure(team, step)
//     stress_stiffness(step, row, sink)
//                                need not be given with a potential
//     potential(step, measure)   its energy as a function φ of a measure q, such as a length, to which its rows add up
//     has_low_rank()             goes with it: whether φ may be curved, which adds φ″ ∇q ∇qᵀ to the Hessian
//     is_powered()
//     greatest_stiffness()       Pa; tells the solver how much force the rounding of positions can cause
//     probe(team, end, which)    reads the probe at that place in its type()
//     ink, draw(symbol)          its colours in pictures, and its symbol, made of the marks of picture/symbol.hpp
//     pivot(step)                the point that its torque is taken about
//     effort(team, step)         its Effort. Without one, its work is that of its potential, its loads or its rows on
//                                the bodies, and it counts as storing no energy

#include <string_view>

#include "model/actuator_reader.hpp"
#include "model/probe.hpp"
#include "picture/ink.hpp"
#include "terms/term.hpp"

namespace pliant::core {

struct ActuatorType {
  std::string_view name;
  std::string_view help;
  std::vector<Key> keys;
  std::vector<ProbeType> probes;
  Words one_of;  ///< keys of which it takes exactly one
};

template <class Kind>
concept HasRows = requires(const Kind& actuator) {
  actuator.rows();
};
template <class Kind>
concept HasPotential = requires(const Kind& actuator) {
  actuator.has_low_rank();
};

template <class Kind, class T>
concept HasLoads = requires(const Kind& actuator, const StepOf<T>& step) {
  actuator.load(step, 0);
};
template <class Kind, class T>
concept HasEffort = requires(const Kind& actuator, const StepOf<T>& step) {
  actuator.effort(step, step);  // anything will do for the team
};

/// What an actuator works with. Its work is the integral of force · d travel, in up to two coordinates.
template <class T>
struct Effort {
  Vector2<T> force;
  Vector2<T> travel;
  T stored = 0;            ///< the energy that it holds as a spring does
  bool is_stroke = false;  ///< the travel is a command's, and starts from 0, its value as built
  /// The work against its own friction in the sub-step: by the forces as that started, and as it ends.
  Vector2<T> lost;
};

/// The sum of an actuator's rows.
template <class Team, class T, class Kind>
PLIANT_STAGE T measure_of(const Team& team, const StepOf<T>& step, const Kind& actuator) {
  return team.sum(actuator.rows(), [&](int row) { return row_gradient(actuator, step, row); });
}

/// That of a potential on the bodies.
template <class Team, class T, class Kind>
PLIANT_SHARED Effort<T> effort_on_measure(const Team& team, const StepOf<T>& step, const Kind& actuator) {
  const T measure = measure_of(team, step, actuator);
  return {{-actuator.potential(step, measure).slope}, {measure}};
}

/// That of a stroke which has gone so far, and works on the bodies through a stiff potential.
template <class Team, class T, class Kind>
PLIANT_SHARED Effort<T> effort_of_stroke(const Team& team, const StepOf<T>& step, const Kind& actuator, T travel) {
  const Potential<T> potential = actuator.potential(step, measure_of(team, step, actuator));
  return {{potential.slope}, {travel}, potential.value, true};
}

struct ActuatorRow {
  int actuator = 0;
  int row = 0;
  int is_dense = 0;  ///< the actuator's low-rank part is in the matrix
};

template <class Kind>
struct ActuatorTable {
  Array<Kind> actuators;  ///< in the scene's order
  int first = 0;          ///< the number of the first among all actuators, which count kind after kind
  Array<ActuatorRow> rows;
};

template <class T, template <class> class... Kinds>
struct ActuatorTables : ActuatorTable<Kinds<T>>... {
  int count = 0;
  Array<int> low_rank;  ///< the numbers of those that have it
  int updates = 0;      ///< the first of them, whose low-rank part is kept out of the matrix

  PLIANT_SHARED void for_each_table(const auto& visit) const {
    (visit(static_cast<const ActuatorTable<Kinds<T>>&>(*this)), ...);
  }

  /// Calls visit(actuator) for the one with this number.
  PLIANT_SHARED void with(int number, const auto& visit) const {
    for_each_table([&](const auto& table) {
      if (Range{table.first, table.actuators.size()}.contains(number)) visit(table.actuators[number - table.first]);
    });
  }

  ActuatorTables<double, Kinds...> plain() const {
    return {{core::plain(ActuatorTable<Kinds<T>>::actuators), ActuatorTable<Kinds<T>>::first,
             ActuatorTable<Kinds<T>>::rows}...,
            count,
            low_rank,
            updates};
  }
};

/// The actuators of one kind: all<Tendon>(model.actuators).
template <template <class> class Kind, class T>
PLIANT_SHARED const Array<Kind<T>>& all(const ActuatorTable<Kind<T>>& table) {
  return table.actuators;
}

}  // namespace pliant::core
