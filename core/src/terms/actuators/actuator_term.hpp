#pragma once

#include "terms/directional.hpp"

namespace pliant::core {

/// One actuator's rows, as a term whose energy is its measure.
template <class Kind>
struct Measure : Term {
  const Kind& actuator;

  PLIANT_SHARED int rows(const Step& /*step*/) const { return actuator.rows(); }
  PLIANT_SHARED void add(const Step& step, int row, auto& sink) const { actuator.add(step, row, sink); }
};

/// All the actuators of one kind, as one term.
template <class Kind>
struct ActuatorTerm : Term {
  static constexpr bool has_rows = HasRows<Kind>;
  static constexpr Account account = Account::own;

  const ActuatorTable<Kind>& table;

  PLIANT_SHARED int rows(const auto& /*step*/) const { return table.rows.size(); }

  template <class T, class Sink>
  PLIANT_SHARED void add(const StepOf<T>& step, int row, Sink& sink) const {
    const ActuatorRow own = table.rows[row];
    const Kind& actuator = table.actuators[own.actuator];
    if constexpr (HasPotential<Kind>) {
      // The chain rule, but for its low-rank part.
      const Potential<T> potential = step.inputs.potentials[table.first + own.actuator];
      const T share = row_gradient(actuator, step, own.row,
                                   [&](int a, const Vector2<T>& v) { sink.gradient(a, potential.slope * v); });
      if (own.row == 0) sink.energy(potential.value);
      if (!actuator.has_low_rank()) sink.energy(potential.slope * share);
      if constexpr (Sink::wants_hessian) {
        row_hessian(actuator, step, own.row, sink.convexity,
                    [&](int a, int b, const Mat2& block) { sink.hessian(a, b, potential.slope * block); });
        if (own.is_dense) add_dense(step, actuator, own.row, potential.curvature, sink);
      }
    } else {
      actuator.add(step, own.row, sink);
    }
  }

  /// A row's part in φ″ ∇q ∇qᵀ. A block stands for its transpose too, so each pair of points is given once.
  PLIANT_STAGE static void add_dense(const Step& step, const Kind& actuator, int row, double curvature, auto& sink) {
    row_gradient(actuator, step, row, [&](int a, const Vec2& v) PLIANT_OUTLINE {
      for (int other = 0; other < actuator.rows(); ++other) {
        row_gradient(actuator, step, other, [&](int b, const Vec2& w) {
          if (a <= b) sink.hessian(a, b, curvature * outer(v, w));
        });
      }
    });
  }

  double greatest_stiffness() const {
    double most = 0;
    if constexpr (requires { table.actuators[0].greatest_stiffness(); }) {
      for (const Kind& actuator : table.actuators) most = max(most, actuator.greatest_stiffness());
    }
    return most;
  }

  PLIANT_SHARED bool is_powered() const {
    bool found = false;
    if constexpr (requires { table.actuators[0].is_powered(); }) {
      for (const Kind& actuator : table.actuators) found = found || actuator.is_powered();
    }
    return found;
  }

  template <class T>
  PLIANT_SHARED void begin_step(const auto& team, const StepOf<T>& step) const {
    if constexpr (HasLoads<Kind, T>) {
      for (int a = table.actuators.size() - 1; a >= 0; --a) {
        const Kind& own = table.actuators[a];
        team.for_each(own.nodes.size(), [&](int i) { step.inputs.load[own.nodes[i]] += own.load(step, i); });
      }
    }
    if constexpr (requires { table.actuators[0].begin_step(team, step); }) {
      for (int i = table.actuators.size() - 1; i >= 0; --i) table.actuators[i].begin_step(team, step);
    }
    if constexpr (HasPotential<Kind>) {
      // A linear one is known from its value and slope at 0, so it needs no sum before the rows.
      if (table.actuators.empty()) return;
      team.for_each(table.actuators.size(),
                    [&](int i) { step.inputs.potentials[table.first + i] = table.actuators[i].potential(step, 0); });
    }
  }

  PLIANT_SHARED void prepare(const auto& team, const auto& step) const {
    if constexpr (HasPotential<Kind>) {
      for (int i = 0; i < table.actuators.size(); ++i) {
        if (!table.actuators[i].has_low_rank()) continue;
        const auto potential = table.actuators[i].potential(step, measure_of(team, step, table.actuators[i]));
        team.once([&] { step.inputs.potentials[table.first + i] = potential; });
      }
    }
  }

  /// A stiff potential turns even a tiny change of its measure into a large one of its force.
  PLIANT_SHARED bool is_sensitive_to(const auto& team, const Step& step, const Vectors& move,
                                     double /*rounding*/) const {
    if constexpr (HasPotential<Kind>) {
      for (int i = 0; i < table.actuators.size(); ++i) {
        const Potential<double> potential = step.inputs.potentials[table.first + i];
        if (potential.curvature == 0) continue;
        const double change = slope_along(team, Measure<Kind>{{}, table.actuators[i]}, step, move);
        if (potential.curvature * abs(change) > 1e-3 * abs(potential.slope)) return true;
      }
    }
    return false;
  }

  PLIANT_SHARED int failure(const auto& team, const Step& step) const {
    int found = -1;
    if constexpr (requires { table.actuators[0].failure(team, step); }) {
      for (int i = 0; i < table.actuators.size() && found < 0; ++i) found = table.actuators[i].failure(team, step);
    }
    return found;
  }

  PLIANT_SHARED void commit(const auto& team, const auto& step, auto& next) const {
    if constexpr (requires { table.actuators[0].commit(step, 0, next); }) {
      prepare(team, step);
      team.for_each(table.rows.size(),
                    [&](int i) { table.actuators[table.rows[i].actuator].commit(step, table.rows[i].row, next); });
    }
  }
};

/// A part φ″ ∇q ∇qᵀ of the Hessian that would fill the matrix, at the last evaluation.
struct LowRankPart {
  const Step& step;
  int index;

  PLIANT_SHARED static int count(const Model& model) { return model.actuators.low_rank.size(); }

  /// φ″
  PLIANT_SHARED double stiffness() const {
    return step.inputs.potentials[step.model.actuators.low_rank[index]].curvature;
  }

  /// Calls visit(term) with the term whose energy is q.
  PLIANT_SHARED void with_measure(const auto& visit) const {
    step.model.actuators.with(step.model.actuators.low_rank[index], [&]<class Kind>(const Kind& actuator) {
      if constexpr (HasPotential<Kind>) visit(Measure<Kind>{{}, actuator});
    });
  }
};

}  // namespace pliant::core
