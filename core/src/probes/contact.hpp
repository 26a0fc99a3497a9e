#pragma once

// Contact forces, and the narrowest gap.

#include "probes/probe_reader.hpp"

namespace pliant::core {

struct ContactForce {
  Range nodes;
  Range with;  ///< the points that count as the other side
  bool normal = true;
  bool friction = true;

  static ProbeType type() {
    return {
        "contact_force",
        "N/m",
        2,
        ProbeNeeds::active_set,
        {body_key(), nodes_key(), Key::choice("part", "Part", {"normal", "friction"}).otherwise("both"), with_key()}};
  }
  static ContactForce read(ProbeReader& reader) {
    const Value part = reader.entry["part"];
    return {reader.nodes(), reader.other_side(), !part || part.word() == "normal", !part || part.word() == "friction"};
  }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    const int* own = &end.model.probe_nodes[nodes.first];
    const Range span{own[0], own[nodes.count - 1] + 1 - own[0]};
    const auto share_of = [&](int node) {
      return span.contains(node) && (span.count == nodes.count || contains_sorted(own, nodes.count, node)) ? 1.0 : 0.0;
    };
    return vector_sum(team, end.active.contacts.size(), [&](int i) PLIANT_OUTLINE {
      const ContactOf<T>& contact = end.active.contacts[i];
      const Pair& pair = contact.pair;
      T share = with.contains(pair.a) ? share_of(pair.point) : 0;
      if (with.contains(pair.point)) share -= share_of(pair.a) + contact.along * (share_of(pair.b) - share_of(pair.a));
      return share != 0 ? share * contact.force(end.sliding(), normal, friction) : Vector2<T>{};
    });
  }
};

struct ColliderForce {
  Range points;

  static ProbeType type() {
    return {"collider_force",
            "N/m",
            2,
            ProbeNeeds::active_set,
            {Key::reference("collider", "Collider", "colliders").otherwise("all")}};
  }
  static ColliderForce read(ProbeReader& reader) { return {reader.colliders()}; }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    return vector_sum(team, end.active.contacts.size(), [&](int i) PLIANT_OUTLINE {
      const ContactOf<T>& contact = end.active.contacts[i];
      if (points.contains(contact.pair.point)) return contact.force(end.sliding());
      return points.contains(contact.pair.a) ? -contact.force(end.sliding()) : Vector2<T>{};
    });
  }
};

struct MinGap {
  static ProbeType type() { return {"min_gap", "m", 1, ProbeNeeds::active_set}; }
  static MinGap read(ProbeReader& /*reader*/) { return {}; }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    const auto& contacts = end.active.contacts;
    return {team.min(contacts.size(), end.model.contact.widest_reach, [&](int i) { return contacts[i].gap.distance; })};
  }
};

}  // namespace pliant::core
