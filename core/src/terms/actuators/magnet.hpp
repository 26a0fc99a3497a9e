#pragma once

// Hard-magnetic material in a uniform field (Zhao et al., 2019), with the energy density −(F M) · B. That is linear in
// the positions, so each node feels B times its share, Σ area · (∇N · M).

#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Magnet {
  Array<int> nodes;
  Array<T> shares;
  int field = 0;  ///< channel of a vector

  static ActuatorType type() { return {"magnet", {"elements", "magnetization", "field"}}; }

  static Magnet read(ActuatorReader& reader) {
    const MeshedBody& body = reader.body;
    const std::vector<int>& triangles = reader.triangles("elements");
    const RealVec2 magnetization = reader.direction(reader.entry["magnetization"].real_point());
    std::vector<Real> weights(body.mesh.node_count(), 0.0);
    for (const int t : triangles) {
      const Triangle& corners = body.mesh.triangles[t];
      for (int k = 0; k < 3; ++k) {
        // area · ∇N is half of the opposite edge, turned inwards.
        const RealVec2 opposite = body.nodes[corners[(k + 2) % 3]] - body.nodes[corners[(k + 1) % 3]];
        weights[corners[k]] += cross(opposite, magnetization) / 2;
      }
    }
    // Inside the region the terms cancel, and only rounding is left.
    const double noise = 1e-12 * norm(core::plain(magnetization)) * body.edge_lengths.median;
    for (Real& weight : weights) weight = abs(weight) > noise ? weight : with_value(weight, 0);
    const Array<int> pulled =
        indices_where(count_of(weights), [&](int i) { return weights[i] != 0 || !is_constant(weights[i]); });
    return {mapped(pulled, [&](int node) { return body.first_node + node; }),
            mapped(pulled, [&](int node) { return weights[node]; }), reader.vector("field")};
  }

  PLIANT_SHARED void begin_step(const auto& team, const StepOf<T>& step) const {
    team.for_each(nodes.size(), [&](int i) { step.inputs.load[nodes[i]] += shares[i] * step.vector_signal(field); });
  }
};

}  // namespace pliant::core
