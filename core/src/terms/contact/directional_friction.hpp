#pragma once

// Scales and bristles: a body's μ has one factor when it slides forwards, and another when it slides backwards.

#include "terms/contact/contact.hpp"

namespace pliant::core {
namespace detail {

/// A body's `along`, as the boundary at a node has turned it.
template <class T>
PLIANT_SHARED Vector2<T> heading_at(const ModelOf<T>& model, const VectorsOf<T>& x, int node) {
  const Span<int> around = model.surface.neighbours[node];
  const VectorsOf<T>& rest = model.points.rest;
  const Vector2<T> turn = turn_between(rest[around[1]] - rest[around[0]], x[around[1]] - x[around[0]]);
  const Vector2<T> along = model.directional_frictions[model.points.body[node]].along;
  return (turn.x * along + turn.y * perpendicular(along)) / norm(turn);
}

}  // namespace detail

/// Gives a contact the factors of both its sides. A side has them in full where its surface is within 60° of its
/// heading. From there they go over to their mean, so that they do not jump on a face that is square to it.
template <class T>
PLIANT_SHARED PLIANT_OUTLINE void direct_friction(const ModelOf<T>& model, const VectorsOf<T>& x,
                                                  ContactOf<T>& contact) {
  const Pair& pair = contact.pair;
  for (int side = 0; side < 2; ++side) {
    const int body = model.points.body[pair[side]];
    if (body < 0) continue;
    const DirectionalFrictionOf<T>& own = model.directional_frictions[body];
    if (own.along == Vector2<T>{}) continue;
    // A positive slip moves the node along the tangent, and the other side against it.
    Vector2<T> heading = detail::heading_at(model, x, pair[side]);
    if (side == 1) heading = (contact.along - 1) * heading - contact.along * detail::heading_at(model, x, pair.b);
    const T share = clamp(0.5 + dot(heading, contact.tangent), T(0), T(1));
    contact.factors[0] *= share * own.forward + (1 - share) * own.backward;
    contact.factors[1] *= share * own.backward + (1 - share) * own.forward;
  }
}

/// Calls visit(node) for the nodes that a pair's factors may depend on.
template <class T>
void for_heading_nodes(const ModelOf<T>& model, const Pair& pair, const auto& visit) {
  if (model.directional_frictions.empty()) return;
  for (int k = 0; k < 3; ++k) {
    for (const int node : model.surface.neighbours[pair[k]]) visit(node);
  }
}

}  // namespace pliant::core
