#pragma once

#include <type_traits>

#include "physics/syringe.hpp"
#include "readout/contact_probes.hpp"
#include "readout/fields.hpp"
#include "readout/motion_probes.hpp"

namespace pliant::core {

/// What a Frame must hold beyond the motion. Each costs a pass that most scenes can do without.
enum class ProbeNeeds { motion, contacts, gradient };

PLIANT_SHARED inline ProbeNeeds needs_of(const Probe& probe) {
  switch (probe.kind) {
    case ProbeKind::hold_reaction:
    case ProbeKind::pin_reaction: return ProbeNeeds::gradient;
    case ProbeKind::contact_force:
    case ProbeKind::contact_length:
    case ProbeKind::collider_force:
    case ProbeKind::min_gap: return ProbeNeeds::contacts;
    default: return ProbeNeeds::motion;
  }
}

PLIANT_SHARED inline ProbeNeeds needs_of(const Model& model) {
  ProbeNeeds needs = ProbeNeeds::motion;
  for (const Probe& probe : model.probes) needs = max(needs, needs_of(probe));
  return needs;
}

namespace detail {

/// The force that is out of balance on a node. On a rigid piece that of its free anchors counts too: the piece is so
/// stiff that the solver's last error shows as forces between them, which this cancels.
template <class T>
PLIANT_SHARED Vector2<T> residual_on_piece(const FrameOf<T>& frame, int node) {
  const ModelOf<T>& model = frame.model;
  Vector2<T> total;
  if (model.points.piece[node] < 0) return total;
  for (const int anchor : model.pieces[model.points.piece[node]].anchors) {
    if (model.points.role[anchor] == Role::free) total += frame.gradient[anchor];
  }
  return total;
}

template <class T>
PLIANT_SHARED Vector2<T> hold_reaction(const FrameOf<T>& frame, const DirichletConditionOf<T>& drive) {
  Vector2<T> total;
  for (int i = drive.points.first; i < drive.points.end(); ++i) {
    const int node = frame.model.driven[i];
    total += frame.gradient[node] + residual_on_piece(frame, node);
  }
  return total;
}

/// As the balance of the other forces, which unlike the pin's own stretch is not magnified a billion times.
template <class T>
PLIANT_SHARED Vector2<T> pin_reaction(const FrameOf<T>& frame, const Pin<T>& pin) {
  const PointTableOf<T>& points = frame.model.points;
  const bool is_soft = points.role[pin.node] == Role::free && points.piece[pin.node] < 0;
  const Vector2<T> residual = is_soft ? frame.gradient[pin.node] : residual_on_piece(frame, pin.node);
  return residual - pin.gradient(frame.positions);
}

template <class T>
PLIANT_SHARED Vector2<T> read_actuator(const FrameOf<T>& frame, const Probe& probe) {
  const ModelOf<T>& model = frame.model;
  const VectorsOf<T>& x = frame.positions;
  const int subject = probe.subject.first;
  switch (probe.kind) {
    case ProbeKind::hold_reaction: return hold_reaction(frame, model.drives[subject]);
    case ProbeKind::pin_reaction: return pin_reaction(frame, all<Pin>(model.actuators)[subject]);
    case ProbeKind::tendon_length: return {all<Tendon>(model.actuators)[subject].length(x)};
    case ProbeKind::tendon_tension: return {all<Tendon>(model.actuators)[subject].tension(frame.channels, x)};
    case ProbeKind::spring_length: return {all<Spring>(model.actuators)[subject].segment(x).length};
    case ProbeKind::spring_tension: return {all<Spring>(model.actuators)[subject].tension(frame.channels, x)};
    case ProbeKind::chamber_area: return {area_of(model, probe.subject, x)};
    default: break;
  }
  for (const SyringeOf<T>& syringe : model.syringes) {
    if (syringe.chambers.first == subject) return {pressure_of(model, syringe, frame.channels, x)};
  }
  return {frame.channels[model.chambers[subject].pressure]};
}

template <class Team, class T>
PLIANT_SHARED Vector2<T> read_per_metre(const Team& team, const FrameOf<T>& frame, const Probe& probe,
                                        const Vec2& before, [[maybe_unused]] Array<std::uint32_t>& covered) {
  const ModelOf<T>& model = frame.model;
  const VectorsOf<T>& x = frame.positions;
  const auto over_elements = [&](const auto& measure) {
    const Range elements = model.bodies[probe.body].elements;
    // By `min`, which does not inline its terms for each set of vector instructions.
    return Vector2<T>{0 - team.min(elements.count, 0, [&](int i) { return -measure(elements.first + i); })};
  };
  switch (probe.kind) {
    case ProbeKind::position: return mean_of(team, model, probe, [&](int node) { return x[node]; });
    case ProbeKind::displacement:
      return mean_of(team, model, probe, [&](int node) { return x[node] - model.points.rest[node]; });
    case ProbeKind::velocity: return mean_of(team, model, probe, [&](int node) { return frame.velocities[node]; });
    case ProbeKind::angle: return {angle_of(team, frame, probe, before.x)};
    case ProbeKind::contact_force: return team.once([&] { return contact_force(frame, probe); });
    case ProbeKind::collider_force: return team.once([&] { return collider_force(frame, probe); });
    case ProbeKind::contact_length:
      if constexpr (std::is_same_v<T, double>) return {contact_length(team, frame, probe, covered)};
      return {not_a_number()};  // it counts samples, and the adjoint has refused it
    case ProbeKind::min_gap:
      return {team.min(frame.contacts.size(), model.contact.dhat,
                       [&](int i) { return frame.contacts.first[i].gap.distance; })};
    case ProbeKind::lag: {
      const Range points = model.drives[probe.subject.first].points;
      return {sqrt(team.max(points.count, [&](int i) {
        const int node = model.driven[points.first + i];
        return squared_norm(frame.targets[node] - x[node]);
      }))};
    }
    case ProbeKind::max_stress:
      return over_elements([&](int e) { return von_mises(cauchy_stress(model, frame.elements, e, x)); });
    case ProbeKind::max_strain:
      return over_elements([&](int e) { return equivalent_strain(green_strain(model, frame.elements, e, x)); });
    default: return team.once([&] { return read_actuator(frame, probe); });
  }
}

}  // namespace detail

/// A number is returned in x. `before` is the probe's last reading, and `covered` is scratch.
template <class Team, class T>
PLIANT_SHARED Vector2<T> read_probe(const Team& team, const FrameOf<T>& frame, const Probe& probe, const Vec2& before,
                                    Array<std::uint32_t>& covered) {
  const Vector2<T> reading = detail::read_per_metre(team, frame, probe, before, covered);
  return probe.is_force ? frame.model.depth * reading : reading;
}

}  // namespace pliant::core
