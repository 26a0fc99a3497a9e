#pragma once

// Shifting or turning an island costs no elastic energy, yet a nodal preconditioner prices it at the full stiffness of
// the material. So these three motions of each island are solved for apart, and added.

#include "solver/workspace.hpp"

namespace pliant::core {

template <class Team>
class RigidModes {
 public:
  PLIANT_SHARED explicit RigidModes(const Context<Team>& context)
      : team_(context.team),
        model_(context.model),
        inertia_(context.work.inertia),
        modes_(context.work.jacobi.islands) {}

  /// Starts each island's stiffness from its inertia.
  PLIANT_SHARED void weigh(const Vectors& x, double drag) const {
    for (int island = 0; island < modes_.size(); ++island) {
      const auto nodes = model_.islands.nodes[island];
      const Vec2 origin = x[*nodes.first];  // a near one keeps the digits
      const auto integral = [&](const auto& of) {
        return (1 + drag) * team_.sum(nodes.size(), [&](int i) {
          return inertia_[nodes.first[i]].x * of(x[nodes.first[i]] - origin);
        });
      };
      const double mass = integral([](const Vec2&) { return 1.0; });
      const Vec2 moment{integral([](const Vec2& arm) { return arm.x; }),
                        integral([](const Vec2& arm) { return arm.y; })};
      const double turning = integral([](const Vec2& arm) { return squared_norm(arm); });
      team_.once([&] { modes_[island] = {origin, {{{mass}, {0, mass}, {-moment.y, moment.x, turning}}}}; });
    }
  }

  /// Adds a block of the Hessian, with the meaning of Sink::hessian. For one lane.
  PLIANT_SHARED void stiffen(const Vectors& x, int a, int b, const Mat2& block) const {
    const int island = island_of(a);
    if (island < 0 || island != island_of(b)) return;
    IslandModes& modes = modes_[island];
    const Vec2 at_a[3] = {{1, 0}, {0, 1}, perpendicular(x[a] - modes.origin)};
    const Vec2 at_b[3] = {{1, 0}, {0, 1}, perpendicular(x[b] - modes.origin)};
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j <= i; ++j) {
        modes.stiffness.entries[i][j] += dot(at_a[i], block * at_b[j]) + (a == b ? 0 : dot(at_a[j], block * at_b[i]));
      }
    }
  }

  PLIANT_SHARED void factor() const {
    if (!modes_.empty()) team_.for_each(modes_.size(), [&](int island) { modes_[island].stiffness.factor(); });
  }

  /// Finds how each island moves under these forces.
  PLIANT_SHARED void respond(const Vectors& x, const Vectors& forces) const {
    for (int island = 0; island < modes_.size(); ++island) {
      const auto nodes = model_.islands.nodes[island];
      IslandModes& modes = modes_[island];
      const auto total = [&](const auto& of) {
        return team_.sum(nodes.size(), [&](int i) { return of(nodes.first[i]); });
      };
      double motion[3] = {total([&](int node) { return forces[node].x; }),
                          total([&](int node) { return forces[node].y; }),
                          total([&](int node) { return cross(x[node] - modes.origin, forces[node]); })};
      team_.once([&] {
        modes.stiffness.solve(motion);
        modes.shift = {motion[0], motion[1]};
        modes.turn = motion[2];
      });
    }
  }

  /// A point's part in that response.
  [[nodiscard]] PLIANT_SHARED Vec2 motion_of(const Vectors& x, int point) const {
    const int island = island_of(point);
    if (island < 0) return {};
    const IslandModes& modes = modes_[island];
    return modes.shift + modes.turn * perpendicular(x[point] - modes.origin);
  }

 private:
  [[nodiscard]] PLIANT_SHARED int island_of(int point) const {
    return modes_.empty() ? -1 : model_.islands.of_point[point];
  }

  const Team& team_;
  const Model& model_;
  const Vectors& inertia_;
  Array<IslandModes>& modes_;
};

}  // namespace pliant::core
