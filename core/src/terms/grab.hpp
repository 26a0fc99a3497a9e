#pragma once

#include "terms/step.hpp"

namespace pliant::core {

/// A node's mass, fading to nothing at the patch's rim, so that no single element takes the pull.
PLIANT_SHARED inline double share_in(const Grab& grab, const PointTable& points, int node) {
  return points.mass[node] *
         max(1 - squared_norm(points.rest[node] - points.rest[grab.node]) / square(grab.radius), 0.0);
}

/// Each node of the patch gets a dashpot, and a spring to where the whole patch would go if its centre went to the
/// target. Their energy, ½ k |u − d|² + ½ (c / h) |u|², has the form of a step's inertia and load, so it joins those.
struct Grabbing : Term {
  static constexpr bool has_rows = false;

  template <class Team, class T>
  PLIANT_SHARED static void begin_step(const Team& team, const StepOf<T>& step) {
    if constexpr (std::is_same_v<T, double>) {
      const Grab& grab = step.commands.grabs[0];
      if (grab.node < 0) return;
      const Vec2 offset = grab.target - step.previous[grab.node];
      const Vec2 pull = (grab.stiffness * grab.reach / max(norm(offset), grab.reach)) * offset;
      const double resistance = grab.stiffness + grab.damping / step.inputs.integrator.h;
      team.for_each(grab.nodes.count, [&](int i) {
        const int node = grab.nodes.first + i;
        const double share = share_in(grab, step.model.points, node);
        step.inputs.inertia[node] += share * Vec2{resistance, resistance};
        step.inputs.load[node] += share * pull;
      });
    }
  }
};

}  // namespace pliant::core
