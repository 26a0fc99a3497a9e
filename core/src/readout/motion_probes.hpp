#pragma once

// Mass-weighted measures of a set of nodes.

#include "readout/frame.hpp"

namespace pliant::core {

template <class Team, class Value>
PLIANT_SHARED Vec2 mean_of(const Team& team, const Model& model, const Probe& probe, const Value& value) {
  const auto weighted = [&](const auto& term) {
    return team.sum(probe.nodes.count, [&](int i) {
      const int node = model.probe_nodes[probe.nodes.first + i];
      return model.points.mass[node] * term(node);
    });
  };
  const double mass = weighted([](int) { return 1.0; });
  return Vec2{weighted([&](int node) { return value(node).x; }), weighted([&](int node) { return value(node).y; })} /
         mass;
}

/// The best-fit rotation from rest, as the one of its values that is nearest to `before`.
template <class Team>
PLIANT_SHARED double angle_of(const Team& team, const Frame& frame, const Probe& probe, double before) {
  const Vectors& rest = frame.model.points.rest;
  const Vectors& x = frame.positions;
  const Vec2 rest_centre = mean_of(team, frame.model, probe, [&](int node) { return rest[node]; });
  const Vec2 origin = x[frame.model.probe_nodes[probe.nodes.first]];  // any will do, as the rest arms average to zero
  const Vec2 turn = mean_of(team, frame.model, probe, [&](int node) {
    const Vec2 arm = rest[node] - rest_centre;
    return Vec2{dot(arm, x[node] - origin), cross(arm, x[node] - origin)};
  });
  const double angle = atan2(turn.y, turn.x);
  return angle + 2 * pi * floor((before - angle) / (2 * pi) + 0.5);
}

}  // namespace pliant::core
