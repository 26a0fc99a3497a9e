#pragma once

#include <string_view>
#include <vector>

#include "model/builder.hpp"
#include "model/selection.hpp"

namespace pliant::core {

/// Those of model/actuator_tables.hpp, while they grow.
struct ActuatorTables {
  std::vector<Load> loads;
  std::vector<ShareOf<Real>> shares;
  std::vector<Chamber> chambers;
  std::vector<Edge> chamber_edges;
  std::vector<ActiveRegionOf<Real>> active_regions;
  std::vector<int> active_elements;
  std::vector<SyringeOf<Real>> syringes;
};

/// One actuator of the scene, and everywhere that it is written down.
struct ActuatorReader {
  ModelBuilder& builder;
  ActuatorTables& tables;
  const Value& entry;
  const MeshedBody& body;
  Layout::Actuator& described;
  Directory::Actuator& listed;
  Range& subject;  ///< what probes of it read

  /// Lets users command the signal in this channel by its key. Returns the channel.
  int offer(std::string_view key, int channel, int size = 1) {
    described.commands.emplace_back(key);
    listed.commands.push_back({channel, size});
    return channel;
  }
  int scalar(std::string_view key, Domain domain = Domain::any) {
    return offer(key, builder.signals.scalar(entry[key], domain));
  }
  int scalar_or(std::string_view key, Real fallback, Domain domain = Domain::any) {
    const int channel = builder.signals.scalar_or(entry[key], plain(fallback), domain);
    if (!entry[key] && !is_constant(fallback)) builder.taped.derived_channels.emplace_back(channel, fallback);
    return offer(key, channel);
  }
  int vector(std::string_view key) { return offer(key, builder.signals.vector(entry[key]), 2); }

  /// The Model's point for the body's node that is nearest to the place under this key.
  int node_at(std::string_view key) {
    described.nodes.push_back(read_node(builder, body, entry[key]));
    return body.first_node + described.nodes.back();
  }
  /// Makes this the fixed point that pictures show. Returns it.
  RealVec2 anchor(const RealVec2& point) {
    described.anchor = to_point(plain(point));
    return point;
  }
  [[nodiscard]] RealVec2 rest(int point) const { return builder.model.points.rest[point]; }
  /// What a force in the scene is divided by, since a step works per metre.
  [[nodiscard]] Real depth() const { return builder.model.depth; }

  // Those that fill the ActuatorTables
  void hold();
  void pressure();
  void active();
  void force();
  void magnet();
};

template <>
Tendon<Real> Tendon<Real>::read(ActuatorReader& reader);
template <>
Spring<Real> Spring<Real>::read(ActuatorReader& reader);
template <>
Joint<Real> Joint<Real>::read(ActuatorReader& reader);

}  // namespace pliant::core
