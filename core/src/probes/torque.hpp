#pragma once

// The moment of an actuator's forces on its body.

#include "probes/hold.hpp"
#include "probes/motion.hpp"
#include "terms/actuators/actuator_term.hpp"
#include "terms/cable_friction.hpp"

namespace pliant::core {

struct Torque {
  int drive = -1;   ///< of a hold
  int number = -1;  ///< of any other actuator
  int body = 0;
  // What it is taken about: the first of these that there is, or else a turning hold's pivot.
  int point = -1;  ///< in Model::probe_points
  Range nodes;     ///< the actuator's own pivot, or the mean of these

  static ProbeType type();
  static Torque read(ProbeReader& reader);

  template <class T>
  PLIANT_STAGE Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    const ModelOf<T>& model = end.model;
    const Vector2<T> pivot = pivot_in(team, end);
    const auto moment = [&](int node, const Vector2<T>& force) {
      return model.bodies[body].nodes.contains(node) ? cross(end.x[node] - pivot, force) : T(0);
    };
    if (drive >= 0) {
      const Range points = model.drives[drive].points;
      return {team.sum(points.count, [&](int i) PLIANT_OUTLINE {
        const HeldPoint<T> held{end, model.driven[points.first + i]};
        return moment(held.node(), held.force());
      })};
    }
    // An actuator has few rows, and one loop for each kind is less to download than a sum.
    return {team.once([&] {
      T total = 0;
      model.actuators.for_each_table([&]<class Kind>(const ActuatorTable<Kind>& table) {
        const int own = number - table.first;
        if (own < 0 || own >= table.actuators.size()) return;
        if constexpr (HasLoads<Kind, T>) {
          const Kind& actuator = table.actuators[own];
          for (int i = 0; i < actuator.nodes.size(); ++i) total += moment(actuator.nodes[i], actuator.load(end, i));
        }
        if constexpr (HasRows<Kind>) {
          for (int row = 0; row < table.rows.size(); ++row) {
            if (table.rows[row].actuator != own) continue;
            row_gradient(ActuatorTerm<Kind>{{}, table}, end, row,
                         [&](int node, const Vector2<T>& gradient) { total -= moment(node, gradient); });
          }
        }
      });
      const ActuatorTable<Tendon<T>>& cables = model.actuators;
      for (int row = 0; row < CableFriction::rows(end); ++row) {
        if (cables.first + model.rough_spans[row].actuator != number) continue;
        row_gradient(CableFriction{}, end, row,
                     [&](int node, const Vector2<T>& gradient) { total -= moment(node, gradient); });
      }
      return total;
    })};
  }

 private:
  template <class T>
  PLIANT_SHARED Vector2<T> pivot_in(const auto& team, const StepEndOf<T>& end) const {
    const ModelOf<T>& model = end.model;
    if (point >= 0) return model.probe_points[point];
    if (nodes.count == 0) return model.drives[drive].about + end.vector_signal(model.drives[drive].translation);
    Vector2<T> pivot = mean_of(team, model, nodes, end.x);
    model.actuators.with(number, [&](const auto& actuator) {
      if constexpr (requires { actuator.pivot(end); }) pivot = actuator.pivot(end);
    });
    return pivot;
  }
};

}  // namespace pliant::core
