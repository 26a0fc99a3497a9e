#pragma once

#include <cstdint>

#include "probes/probe_reader.hpp"

namespace pliant::core {

/// The length of a body's boundary that touches another surface.
struct ContactLength {
  Range edges;
  Range with;  ///< the points that count as the other side

  static ProbeType type() {
    return {"contact_length",
            "m",
            1,
            ProbeNeeds::active_set,
            {body_key(), with_key()},
            "",
            "a contact length changes in steps. Use a contact force."};
  }
  static ContactLength read(ProbeReader& reader) {
    return {reader.model.bodies[reader.body()].edges, reader.other_side()};
  }

  static RealVec2 measure(const auto& /*team*/, const StepEndOf<Real>& /*end*/) { return {not_a_number()}; }

  PLIANT_SHARED Vec2 measure(const auto& team, const StepEndOf<double>& end) const {
    const Model& model = end.model;
    const bool has_own_barrier = model.contact.kappa == 0 && model.contact.body_kappa == 0;
    return {has_own_barrier && body_at(model, model.surface.edges[edges.first].a).is_soft ? pressed(team, end)
                                                                                          : within_reach(team, end)};
  }

 private:
  static constexpr int samples = 32;

  /// The default reach is less than the sag of a chord, so a soft body goes by its forces. A node counts with its half
  /// edges. At the rim of a patch, where the pressure falls as a square root, it counts in part.
  PLIANT_STAGE double pressed(const auto& team, const Step& step) const {
    const Span<Contact> contacts = step.active.contacts;
    Vectors& forces = step.scratch.pressing;
    clear(team, forces);
    const auto point_of = [&](int i) { return contacts[i / 3].pair[i % 3]; };
    team.for_each_by_key(3 * contacts.size(), point_of, [&](int i) {
      const Contact& contact = contacts[i / 3];
      const double shares[3] = {1, contact.along - 1, -contact.along};
      if (with.contains(i % 3 == 0 ? contact.pair.a : contact.pair.point))
        forces[point_of(i)] -= shares[i % 3] * contact.normal.slope * contact.gap.gradient;
    });
    return team.sum(2 * edges.count, [&](int i) {
      const auto [a, b] = step.model.surface.edges[edges.first + i / 2];
      const int node = i % 2 == 0 ? a : b;
      const Vec2 span = step.x[b] - step.x[a];
      const double force = norm(forces[node]);
      if (!(cross(span, forces[node]) > 0.7 * force * norm(span))) return 0.0;  // it faces another way
      double full = force;
      for (const int other : step.model.surface.neighbours[node]) full = max(full, 0.45 * norm(forces[other]));
      return 0.5 * norm(span) * force / full;
    });
  }

  /// To a 32nd of an edge.
  PLIANT_STAGE double within_reach(const auto& team, const Step& end) const {
    const Array<Edge>& all = end.model.surface.edges;
    Array<std::uint32_t>& covered = end.scratch.covered;
    team.for_each(edges.count, [&](int i) {
      const int e = edges.first + i;
      covered[2 * e] = covered[2 * e + 1] = 0;
      for (const Collider& collider : end.model.colliders) {
        if (with.contains(collider.point)) covered[2 * e] |= near_collider(end, all[e], collider);
      }
    });
    // Each side of a contact marks the edges at its own node, at their ends there.
    const auto pair_of = [&](int i) { return end.active.contacts[i / 2].pair; };
    const auto node_of = [&](int i) { return i % 2 == 0 ? pair_of(i).point : pair_of(i).a; };
    team.for_each_by_key(2 * end.active.barrier_count, node_of, [&](int i) {
      const Pair pair = pair_of(i);
      if (pair.kind == PairKind::guard || pair.has_collider()) return;
      // Two edges are nearest at an end of one of them, so the edges around the contacts are all that can be near.
      for (const int first : end.surface.edges_at[pair.point]) {
        for (const int second : end.surface.edges_at[pair.a]) {
          const int own = i % 2 == 0 ? first : second;
          const Edge target = all[first + second - own];
          if ((pair.kind == PairKind::edge && all[second].b != pair.b) || !edges.contains(own) ||
              !with.contains(target.a))
            continue;
          covered[2 * own + (all[own].a == node_of(i) ? 0 : 1)] |= near_edge(end, all[own], target);
        }
      }
    });
    return team.sum(edges.count, [&](int i) {
      const int e = edges.first + i;
      int count = 0;
      for (std::uint32_t bits = covered[2 * e] | covered[2 * e + 1]; bits != 0; bits &= bits - 1) ++count;
      return count * norm(end.x[all[e].b] - end.x[all[e].a]) / samples;
    });
  }

  /// One bit for each sample along an edge at which `is_near` holds.
  PLIANT_SHARED static std::uint32_t sample(const Vec2& a, const Vec2& b, const auto& is_near) {
    if (is_near(a) && is_near(b)) return ~0U;  // distances from convex things are convex
    std::uint32_t bits = 0;
    for (int k = 0; k < samples; ++k) {
      if (is_near(a + ((k + 0.5) / samples) * (b - a))) bits |= 1U << k;
    }
    return bits;
  }

  PLIANT_SHARED static std::uint32_t near_collider(const Step& step, const Edge& edge, const Collider& collider) {
    const Vec2 a = step.x[edge.a] - step.x[collider.point];
    const Vec2 b = step.x[edge.b] - step.x[collider.point];
    const double dhat = body_at(step.model, edge.a).reach;
    const LevelSet<double> level = level_of(collider.shape, a);
    if (level.distance + min(0.0, dot(level.gradient, b - a)) >= dhat) return 0;
    return sample(a, b, [&](const Vec2& p) { return level_of(collider.shape, p).distance < dhat; });
  }

  PLIANT_SHARED static std::uint32_t near_edge(const Step& step, const Edge& edge, const Edge& target) {
    const double dhat = reach_of(step.model, {PairKind::edge, edge.a, target.a, target.b});
    return sample(step.x[edge.a], step.x[edge.b], [&](const Vec2& p) {
      return squared_norm(offset_from_segment(p, step.x[target.a], step.x[target.b])) < square(dhat);
    });
  }
};

}  // namespace pliant::core
