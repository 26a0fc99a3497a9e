#pragma once

// Shifting or turning an island costs no elastic energy, yet a nodal preconditioner prices it at the full stiffness of
// the material. So these three motions of each island are a coarse space: they are solved for apart, and added.

#include "solver/workspace.hpp"

namespace pliant::core {

template <class Team>
class RigidModes {
 public:
  PLIANT_SHARED explicit RigidModes(const Context<Team>& context)
      : team_(context.team),
        model_(context.model),
        inertia_(context.work.inertia),
        shares_(context.work.jacobi.mode_shares),
        modes_(context.work.jacobi.islands) {}

  /// Starts each node's share of its island's stiffness from its inertia.
  PLIANT_SHARED void weigh(const Vectors& x, double damping) const {
    if (modes_.empty()) return;
    team_.for_each(shares_.size(), [&](int node) {
      if (island_of(node) < 0) return;
      const double mass = (1 + damping) * inertia_[node].x;
      const Vec2 arm = arm_of(x, node);
      shares_[node] = {{{mass}, {0, mass}, {-mass * arm.y, mass * arm.x, mass * squared_norm(arm)}}};
    });
  }

  /// Adds a block of the Hessian to the share of a node that no other lane adds to.
  PLIANT_SHARED void stiffen(const Vectors& x, const HessianSlot& slot, int node) const {
    if (island_of(slot.a) < 0 || island_of(slot.a) != island_of(slot.b)) return;
    const Vec2 at_a[3] = {{1, 0}, {0, 1}, perpendicular(arm_of(x, slot.a))};
    const Vec2 at_b[3] = {{1, 0}, {0, 1}, perpendicular(arm_of(x, slot.b))};
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j <= i; ++j) {
        shares_[node].entries[i][j] +=
            dot(at_a[i], slot.block * at_b[j]) + (slot.a == slot.b ? 0 : dot(at_a[j], slot.block * at_b[i]));
      }
    }
  }

  PLIANT_SHARED void factor() const {
    for (int island = 0; island < modes_.size(); ++island) {
      const Span<int> nodes = model_.islands.nodes[island];
      Dense<3> sum;
      for (int i = 0; i < 3; ++i) {
        for (int j = 0; j <= i; ++j)
          sum.entries[i][j] = team_.sum(nodes.size(), [&](int k) { return shares_[nodes[k]].entries[i][j]; });
      }
      sum.factor();
      team_.once([&] { modes_[island].stiffness = sum; });
    }
  }

  /// Finds how each island moves under these forces.
  PLIANT_SHARED void respond(const Vectors& x, const Vectors& forces) const {
    for (int island = 0; island < modes_.size(); ++island) {
      const auto nodes = model_.islands.nodes[island];
      IslandModes& modes = modes_[island];
      const auto total = [&](const auto& of) { return team_.sum(nodes.size(), [&](int i) { return of(nodes[i]); }); };
      double motion[3] = {total([&](int node) { return forces[node].x; }),
                          total([&](int node) { return forces[node].y; }),
                          total([&](int node) { return cross(x[node] - x[nodes[0]], forces[node]); })};
      team_.once([&] {
        modes.stiffness.solve(motion);
        modes.shift = {motion[0], motion[1]};
        modes.turn = motion[2];
      });
    }
  }

  /// A point's part in that response.
  PLIANT_SHARED Vec2 motion_of(const Vectors& x, int point) const {
    const int island = island_of(point);
    if (island < 0) return {};
    const IslandModes& modes = modes_[island];
    return modes.shift + modes.turn * perpendicular(arm_of(x, point));
  }

 private:
  PLIANT_SHARED int island_of(int point) const { return modes_.empty() ? -1 : model_.islands.of_point[point]; }
  /// From the island's first node: a near origin keeps the digits.
  PLIANT_SHARED Vec2 arm_of(const Vectors& x, int node) const {
    return x[node] - x[model_.islands.nodes[island_of(node)][0]];
  }

  const Team& team_;
  const Model& model_;
  const Vectors& inertia_;
  Array<Dense<3>>& shares_;
  Array<IslandModes>& modes_;
};

}  // namespace pliant::core
