#pragma once

// Contact forces and the extent of contact.

#include <cstdint>

#include "readout/frame.hpp"

namespace pliant::core {

/// The force of a contact on its node. The other side feels the opposite.
template <class T>
PLIANT_SHARED Vector2<T> force_of(const ModelOf<T>& model, const ContactOf<T>& contact,
                                  const VectorsOf<T>& displacement, bool normal = true, bool friction = true) {
  const T push = normal ? contact.barrier.slope : 0;
  const T drag = friction ? contact.friction(displacement, sticking_slip(model)).slope : 0;
  return -(push * contact.gap.gradient + drag * contact.tangent);
}

template <class T>
PLIANT_SHARED Vector2<T> contact_force(const FrameOf<T>& frame, const Probe& probe) {
  const ModelOf<T>& model = frame.model;
  const auto share_of = [&](int node) {
    return contains_sorted(&model.probe_nodes[probe.nodes.first], probe.nodes.count, node) ? 1.0 : 0.0;
  };
  Vector2<T> total;
  for (const ContactOf<T>& contact : frame.contacts) {
    const Pair& pair = contact.pair;
    T share = probe.with.contains(pair.a) ? share_of(pair.point) : 0;
    if (probe.with.contains(pair.point)) {
      share -= share_of(pair.a) + contact.along * (share_of(pair.b) - share_of(pair.a));
    }
    if (share != 0) total += share * force_of(model, contact, frame.displacement, probe.normal, probe.friction);
  }
  return total;
}

template <class T>
PLIANT_SHARED Vector2<T> collider_force(const FrameOf<T>& frame, const Probe& probe) {
  Vector2<T> total;
  for (const ContactOf<T>& contact : frame.contacts) {
    if (probe.subject.contains(contact.pair.a)) total -= force_of(frame.model, contact, frame.displacement);
  }
  return total;
}

namespace detail {

inline constexpr int samples_per_edge = 32;

/// One bit for each sample along an edge at which `is_near` holds.
template <class Test>
PLIANT_SHARED std::uint32_t sample_edge(const Vec2& a, const Vec2& b, const Test& is_near) {
  if (is_near(a) && is_near(b)) return ~0U;  // distances from convex things are convex
  std::uint32_t bits = 0;
  for (int k = 0; k < samples_per_edge; ++k) {
    if (is_near(a + ((k + 0.5) / samples_per_edge) * (b - a))) bits |= 1U << k;
  }
  return bits;
}

PLIANT_SHARED inline std::uint32_t near_collider(const Frame& frame, const Edge& edge, const Collider& collider) {
  const Vec2 a = frame.positions[edge.a] - frame.positions[collider.point];
  const Vec2 b = frame.positions[edge.b] - frame.positions[collider.point];
  const double dhat = frame.model.contact.dhat;
  const LevelSet<double> level = level_of(collider.shape, a);
  if (level.distance + min(0.0, dot(level.gradient, b - a)) >= dhat) return 0;
  return sample_edge(a, b, [&](const Vec2& p) { return level_of(collider.shape, p).distance < dhat; });
}

/// Two edges are nearest at an end of one of them, so the edges around the contacts are all that can be near.
PLIANT_SHARED inline void mark_near_edges(const Frame& frame, const Probe& probe, const Pair& pair,
                                          Array<std::uint32_t>& covered) {
  const Model& model = frame.model;
  const Vectors& x = frame.positions;
  const auto mark = [&](int own, int other) {
    const Edge edge = model.surface.edges[own];
    const Edge target = model.surface.edges[other];
    if (!model.bodies[probe.body].edges.contains(own) || !probe.with.contains(target.a)) return;
    covered[own] |= sample_edge(x[edge.a], x[edge.b], [&](const Vec2& p) {
      return squared_norm(offset_from_segment(p, x[target.a], x[target.b])) < square(model.contact.dhat);
    });
  };
  for (const int first : frame.surface.edges_at[pair.point]) {
    for (const int second : frame.surface.edges_at[pair.a]) {
      if (pair.a != pair.b && model.surface.edges[second].b != pair.b) continue;
      mark(first, second);
      mark(second, first);
    }
  }
}

}  // namespace detail

/// The length of a body's boundary that is within d̂ of another surface, to a 32nd of an edge.
template <class Team>
PLIANT_SHARED double contact_length(const Team& team, const Frame& frame, const Probe& probe,
                                    Array<std::uint32_t>& covered) {
  const Model& model = frame.model;
  const Range edges = model.bodies[probe.body].edges;
  team.for_each(edges.count, [&](int i) {
    std::uint32_t bits = 0;
    for (const Collider& collider : model.colliders) {
      if (!probe.with.contains(collider.point)) continue;
      bits |= detail::near_collider(frame, model.surface.edges[edges.first + i], collider);
    }
    covered[edges.first + i] = bits;
  });
  team.once([&] {
    for (const Contact& contact : frame.contacts) {
      const Pair& pair = contact.pair;
      if (pair.kind == PairKind::edge || pair.kind == PairKind::vertex)
        detail::mark_near_edges(frame, probe, pair, covered);
    }
  });
  return team.sum(edges.count, [&](int i) {
    int count = 0;
    for (std::uint32_t bits = covered[edges.first + i]; bits != 0; bits &= bits - 1) ++count;
    const Edge edge = model.surface.edges[edges.first + i];
    return count * norm(frame.positions[edge.b] - frame.positions[edge.a]) / detail::samples_per_edge;
  });
}

}  // namespace pliant::core
