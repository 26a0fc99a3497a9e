#pragma once

// A dead load, spread as a uniform traction over the boundary between some nodes, or else evenly over the nodes.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Force {
  Array<int> nodes;
  Array<T> shares;
  int force = 0;      ///< channel of a vector
  int commanded = 0;  ///< its first entry in Commands::forces

  static ActuatorType type() { return {"force", {"nodes", "force"}}; }

  static Force read(ActuatorReader& reader) {
    const MeshedBody& body = reader.body;
    const std::vector<int>& chosen = reader.nodes("nodes");
    std::vector<bool> is_chosen(body.mesh.node_count(), false);
    for (const int node : chosen) is_chosen[node] = true;
    std::vector<Real> lengths(body.mesh.node_count(), 0.0);
    Real total = 0;
    for (const auto& [a, b] : body.boundary.edges) {
      if (!is_chosen[a] || !is_chosen[b]) continue;
      const Real length = norm(body.nodes[b] - body.nodes[a]);
      // On the side of a six-node triangle, Simpson's rule.
      for (const int end : {a, b})
        lengths[end] += length / (!body.is_quadratic() ? 2 : end < body.corner_count() ? 3 : 1.5);
      total += length;
    }
    Array<Real> weights(count_of(chosen));
    for (int i = 0; i < weights.size(); ++i) weights[i] = total > 0 ? lengths[chosen[i]] / total : 1.0 / weights.size();
    return {body.to_points(chosen), weights, reader.vector("force"), reader.commanded_forces()};
  }

  PLIANT_SHARED void begin_step(const auto& team, const StepOf<T>& step) const {
    const Vector2<T> total = step.vector_signal(force);
    const bool is_commanded = step.commands.has_forces[commanded];
    team.for_each(nodes.size(), [&](int i) {
      const Vector2<T> own = is_commanded ? constant<T>(step.commands.forces[commanded + i]) : shares[i] * total;
      step.inputs.load[nodes[i]] += own / step.model.depth;
    });
  }
};

}  // namespace pliant::core
