#pragma once

// A hand that pulls a patch of a body towards a point.

#include "model/model.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

struct Grab {
  int node = -1;  ///< at the patch's centre; -1 while nothing is held
  Vec2 target;
  Range nodes;           ///< of its body
  double radius = 0;     ///< of the patch, at rest
  double reach = 0;      ///< a target further away pulls no harder
  double stiffness = 0;  ///< per unit of share_in, Pa
  double damping = 0;    ///< likewise, Pa s
};

/// A node's mass, fading to nothing at the patch's rim, so that no single element takes the pull.
PLIANT_SHARED inline double share_in(const Grab& grab, const PointTable& points, int node) {
  return points.mass[node] *
         max(1 - squared_norm(points.rest[node] - points.rest[grab.node]) / square(grab.radius), 0.0);
}

/// Each node of the patch gets a dashpot, and a spring to where the whole patch would go if its centre went to the
/// target. Their energy, ½ k |u − d|² + ½ (c / h) |u|², has the form of a step's inertia and load, so it joins those:
/// it is implicit, and the solver needs to know nothing of it.
template <class Team>
PLIANT_SHARED void add_grab(const Team& team, const Model& model, const Grab& grab, const Vectors& x, Vectors& inertia,
                            Vectors& load) {
  if (grab.node < 0) return;
  const Vec2 offset = grab.target - x[grab.node];
  const Vec2 pull = (grab.stiffness * grab.reach / max(norm(offset), grab.reach)) * offset;
  const double resistance = grab.stiffness + grab.damping / model.dt;
  team.for_each(grab.nodes.count, [&](int i) {
    const int node = grab.nodes.first + i;
    const double share = share_in(grab, model.points, node);
    inertia[node] += share * Vec2{resistance, resistance};
    load[node] += share * pull;
  });
}

}  // namespace pliant::core
