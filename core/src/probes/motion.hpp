#pragma once

// Mean measures of a set of nodes.

#include "probes/probe_reader.hpp"

namespace pliant::core {

/// The weighted mean of value(node) over some of Model::probe_nodes.
template <class T>
PLIANT_SHARED Vector2<T> mean_of(const auto& team, const ModelOf<T>& model, Range nodes, const auto& value) {
  const int* node = &model.probe_nodes[nodes.first];
  const T* weight = &model.probe_weights[nodes.first];
  const T total = team.sum(nodes.count, [&](int i) { return weight[i]; });
  return vector_sum(team, nodes.count, [&](int i) { return weight[i] * value(node[i]); }) / total;
}

template <class T>
PLIANT_STAGE Vector2<T> mean_of(const auto& team, const ModelOf<T>& model, Range nodes, const VectorsOf<T>& values) {
  return mean_of(team, model, nodes, [&](int node) { return values[node]; });
}

struct Position {
  Range nodes;

  static ProbeType type() { return {"position", "m", 2, ProbeNeeds::motion, {body_key(), nodes_key()}}; }
  static Position read(ProbeReader& reader) { return {reader.nodes()}; }
  PLIANT_SHARED auto measure(const auto& team, const auto& end) const { return mean_of(team, end.model, nodes, end.x); }
};

struct Displacement {
  Range nodes;

  static ProbeType type() { return {"displacement", "m", 2, ProbeNeeds::motion, {body_key(), nodes_key()}}; }
  static Displacement read(ProbeReader& reader) { return {reader.nodes()}; }
  PLIANT_SHARED auto measure(const auto& team, const auto& end) const {
    return mean_of(team, end.model, nodes, [&](int node) { return end.x[node] - end.model.points.rest[node]; });
  }
};

struct Velocity {
  Range nodes;

  static ProbeType type() { return {"velocity", "m/s", 2, ProbeNeeds::motion, {body_key(), nodes_key()}}; }
  static Velocity read(ProbeReader& reader) { return {reader.nodes()}; }
  PLIANT_SHARED auto measure(const auto& team, const auto& end) const {
    return mean_of(team, end.model, nodes, end.velocities);
  }
};

/// The best-fit rotation from rest (the Procrustes angle), unwrapped to the value nearest to the last reading.
struct Angle {
  Range nodes;

  static ProbeType type() { return {"angle", "rad", 1, ProbeNeeds::motion, {body_key(), nodes_key()}}; }
  static Angle read(ProbeReader& reader) {
    const Range nodes = reader.nodes();
    if (nodes.count < 2) reader.entry["nodes"].fail("selects one node, which has no angle. Select at least two.");
    return {nodes};
  }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    const VectorsOf<T>& rest = end.model.points.rest;
    const Vector2<T> rest_centre = mean_of(team, end.model, nodes, rest);
    const Vector2<T> origin = end.x[end.model.probe_nodes[nodes.first]];  // any will do: the rest arms average to zero
    const Vector2<T> turn = mean_of(
        team, end.model, nodes, [&](int node) { return turn_between(rest[node] - rest_centre, end.x[node] - origin); });
    const T angle = atan2(turn.y, turn.x);
    return {angle + 2 * pi * floor((end.last_reading.x - angle) / (2 * pi) + 0.5)};
  }
};

}  // namespace pliant::core
