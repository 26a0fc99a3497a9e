#pragma once

// Mass-weighted measures of a set of nodes.

#include "readout/frame.hpp"

namespace pliant::core {

template <class Team, class Value, class T>
PLIANT_SHARED Vector2<T> mean_of(const Team& team, const ModelOf<T>& model, const Probe& probe, const Value& value) {
  const auto weighted = [&](const auto& term) {
    return team.sum(probe.nodes.count, [&](int i) {
      const int node = model.probe_nodes[probe.nodes.first + i];
      return model.points.mass[node] * term(node);
    });
  };
  const T mass = weighted([](int) { return T(1); });
  return Vector2<T>{weighted([&](int node) { return value(node).x; }),
                    weighted([&](int node) { return value(node).y; })} /
         mass;
}

/// The best-fit rotation from rest, as the one of its values that is nearest to `before`.
template <class Team, class T>
PLIANT_SHARED T angle_of(const Team& team, const FrameOf<T>& frame, const Probe& probe, double before) {
  const VectorsOf<T>& rest = frame.model.points.rest;
  const VectorsOf<T>& x = frame.positions;
  const Vector2<T> rest_centre = mean_of(team, frame.model, probe, [&](int node) { return rest[node]; });
  const Vector2<T> origin =
      x[frame.model.probe_nodes[probe.nodes.first]];  // any will do, as the rest arms average to zero
  const Vector2<T> turn = mean_of(team, frame.model, probe, [&](int node) {
    const Vector2<T> arm = rest[node] - rest_centre;
    return Vector2<T>{dot(arm, x[node] - origin), cross(arm, x[node] - origin)};
  });
  const T angle = atan2(turn.y, turn.x);
  return angle + 2 * pi * floor((before - angle) / (2 * pi) + 0.5);
}

}  // namespace pliant::core
