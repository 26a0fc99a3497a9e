#pragma once

#include <string_view>
#include <vector>

#include "model/draft.hpp"

namespace pliant::core {

/// The Model's tables of actuators, while they grow.
struct ActuatorTables {
  std::vector<Load> loads;
  std::vector<ShareOf<Real>> shares;
  std::vector<Chamber> chambers;
  std::vector<Edge> chamber_edges;
  std::vector<TendonOf<Real>> tendons;
  std::vector<int> eyelets;
  std::vector<SpringOf<Real>> springs;
  std::vector<ActiveRegionOf<Real>> active_regions;
  std::vector<int> active_elements;
  std::vector<SyringeOf<Real>> syringes;
  std::vector<JointOf<Real>> joints;
  std::vector<JointNodeOf<Real>> joint_nodes;
};

/// One actuator of the scene, and everywhere that it is written down.
struct ActuatorReader {
  Draft& draft;
  ActuatorTables& tables;
  const Value& entry;
  const BodyDraft& body;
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
    return offer(key, draft.signals.scalar(entry[key], domain));
  }
  int scalar_or(std::string_view key, Real fallback, Domain domain = Domain::any) {
    const int channel = draft.signals.scalar_or(entry[key], plain(fallback), domain);
    if (!entry[key] && !is_constant(fallback)) draft.trace.derived_channels.emplace_back(channel, fallback);
    return offer(key, channel);
  }
  int vector(std::string_view key) { return offer(key, draft.signals.vector(entry[key]), 2); }

  // Over a part of a body (actuators.cpp)
  void hold();
  void pressure();
  void active();
  void force();
  void magnet();

  // Between points (links.cpp)
  void tendon();
  void spring();
  void pin();

  // Between bodies (joints.cpp)
  void joint();
};

}  // namespace pliant::core
