#pragma once

// One contact: the barrier and the friction of a pair that is within reach.

#include "contact/pair.hpp"
#include "energy/convexity.hpp"
#include "energy/sink.hpp"
#include "physics/barrier.hpp"

namespace pliant::core {

template <class T>
struct ContactOf {
  Pair pair;
  T along = 0;        ///< where on the edge the nearest point is, from 0 to 1
  LevelSet<T> gap;    ///< as a function of the node's position
  T edge_length = 0;  ///< signed: b − a is this times the tangent. 0 unless the nearest point is inside an edge
  Potential<T> barrier{};
  Vector2<T> tangent;   ///< unit
  T sliding_force = 0;  ///< μ times the normal force, with the term's sign

  /// The motion of the node relative to the nearest point.
  [[nodiscard]] PLIANT_SHARED Vector2<T> relative(const VectorsOf<T>& motion) const {
    return (motion[pair.point] - motion[pair.a]) - along * (motion[pair.b] - motion[pair.a]);
  }
  [[nodiscard]] PLIANT_SHARED T slip(const VectorsOf<T>& motion) const { return dot(tangent, relative(motion)); }

  /// Friction's energy as a function of the slip over the step, with this contact's force and frame held fixed.
  [[nodiscard]] PLIANT_SHARED Potential<T> friction(const VectorsOf<T>& displacement, T sticking_slip) const {
    const Potential<T> law = smoothed_slip(slip(displacement), sticking_slip);
    return {sliding_force * law.value, sliding_force * law.slope, sliding_force * law.curvature};
  }
};

using Contact = ContactOf<double>;
using Contacts = Lists<Contact>::Row;

/// The slip over one step below which surfaces stick.
template <class T>
PLIANT_SHARED T sticking_slip(const ModelOf<T>& model) {
  return model.contact.epsv * model.dt;
}

/// Spreads a vector on the node, and its opposite on the nearest point.
template <class Target, class T>
PLIANT_SHARED void add_opposed(const ContactOf<T>& contact, const Vector2<T>& value, Target& sink) {
  sink.gradient(contact.pair.point, value);
  sink.gradient(contact.pair.a, (contact.along - 1) * value);
  sink.gradient(contact.pair.b, -contact.along * value);
}

/// Adds block(i, j, wᵢ, wⱼ) for the points i ≤ j of a contact, whose relative motion is Σ w · motion.
template <class Target, class Block>
PLIANT_SHARED void add_contact_blocks(const Contact& contact, Target& sink, const Block& block) {
  const int points[3] = {contact.pair.point, contact.pair.a, contact.pair.b};
  const double weights[3] = {1, contact.along - 1, -contact.along};
  const int count = contact.pair.a == contact.pair.b ? 2 : 3;
  for (int i = 0; i < count; ++i) {
    for (int j = i; j < count; ++j) sink.hessian(points[i], points[j], block(i, j, weights[i], weights[j]));
  }
}

template <class Target>
PLIANT_SHARED void add_barrier(const Contact& contact, Target& sink) {
  const LevelSet<double>& gap = contact.gap;
  sink.energy(contact.barrier.value);
  add_opposed(contact, contact.barrier.slope * gap.gradient, sink);

  const auto convex = [&](double exact) { return blend(exact, max(exact, 0.0), sink.convexity); };
  const Mat2 relative = convex(contact.barrier.curvature) * outer(gap.gradient, gap.gradient) +
                        convex(contact.barrier.slope * gap.curvature) * outer(gap.flat, gap.flat);
  // When the edge turns by θ and the node slides by s, the gap changes by −θ s − ½ d θ².
  const double per_length = contact.edge_length == 0 ? 0 : 1 / contact.edge_length;
  const double turns[3] = {0, -per_length, per_length};
  const double force = blend(-contact.barrier.slope, 0.0, sink.convexity);
  const Mat2 slide_turn = force * outer(contact.tangent, gap.gradient);
  const Mat2 turn_turn = (force * gap.distance) * outer(gap.gradient, gap.gradient);
  add_contact_blocks(contact, sink, [&](int i, int j, double weight_i, double weight_j) {
    return (weight_i * weight_j) * relative + (weight_i * turns[j]) * slide_turn +
           (turns[i] * weight_j) * transpose(slide_turn) + (turns[i] * turns[j]) * turn_turn;
  });
}

/// `friction` is a function of the slip. Its energy is left out, being comparable only under the same frames.
template <class Target>
PLIANT_SHARED void add_friction(const Contact& contact, const Potential<double>& friction, Target& sink) {
  add_opposed(contact, friction.slope * contact.tangent, sink);
  if (friction.curvature == 0) return;
  const double stiffness = blend(friction.curvature, max(friction.curvature, 0.0), sink.convexity);
  const Mat2 relative = stiffness * outer(contact.tangent, contact.tangent);
  add_contact_blocks(contact, sink, [&](int, int, double a, double b) { return (a * b) * relative; });
}

}  // namespace pliant::core
