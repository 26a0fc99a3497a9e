#pragma once

// The probes of a hold.

#include "probes/probe_reader.hpp"

namespace pliant::core {

struct HoldReaction {
  Range points;  ///< in Model::driven

  static ProbeType type() { return {"reaction", "N/m", 2, ProbeNeeds::gradient, {}, "hold"}; }
  static HoldReaction read(ProbeReader& reader) { return {reader.model.drives[reader.subject()].points}; }

  PLIANT_SHARED auto measure(const auto& team, const auto& end) const {
    return vector_sum(team, points.count, [&](int i) PLIANT_OUTLINE {
      const int node = end.model.driven[points.first + i];
      return end.gradient[node] + end.residual_at(node);
    });
  }
};

/// How far it is from its targets.
struct HoldLag {
  Range points;

  static ProbeType type() { return {"lag", "m", 1, ProbeNeeds::motion, {}, "hold"}; }
  static HoldLag read(ProbeReader& reader) { return {reader.model.drives[reader.subject()].points}; }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    return {sqrt(team.max(points.count, [&](int i) {
      const int node = end.model.driven[points.first + i];
      return squared_norm(end.inputs.targets[node] - end.x[node]);
    }))};
  }
};

}  // namespace pliant::core
