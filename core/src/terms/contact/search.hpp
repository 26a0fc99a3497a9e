#pragma once

// The search for contacts, which the contact terms share: each finds its own pairs, in one list.

#include "math/interruption.hpp"
#include "terms/contact/barrier_contact.hpp"
#include "terms/contact/directional_friction.hpp"
#include "terms/contact/node_contact.hpp"

namespace pliant::core {

/// Whether the list holds all that can touch on the way from x to x + move.
PLIANT_SHARED bool covers(const auto& team, const NeighbourList& near, const SurfaceIndex& index, const Vectors& x,
                          const Vectors& move) {
  const auto stray = [&](int i) {
    const Vec2 start = x[index.points[i]] - near.anchor[index.points[i]];
    return max(squared_norm(start), squared_norm(start + move[index.points[i]]));
  };
  return index.points.empty() || (near.valid && team.max(index.points.size(), stray) < square(index.skin / 2));
}

/// Returns the number of pairs, even if the list had no room for them all. After an interruption some are missing.
PLIANT_STAGE int list_neighbours(const auto& team, const BroadPhase& phase, NeighbourList& near) {
  const auto collect = [&](auto term, int first) {
    const auto find = [&](int run, Emitter<Pair>& emit) {
      if (!is_interrupted()) term.find_pairs(phase, run, emit);
    };
    return team.collect(phase.tree.run_count(), near.pairs, find, first);
  };
  phase.refit(team);
  const int barriers = collect(BarrierContact{}, 0);
  const int count = phase.model.contact.bodies == BodyContact::node ? collect(NodeContact{}, barriers) : barriers;
  team.once([&] {
    near.valid = count <= near.pairs.size();
    near.count = near.valid ? count : 0;
    near.barrier_count = near.valid ? barriers : 0;
  });
  return count;
}

/// The narrow phase.
template <class Team, class T>
PLIANT_STAGE ActiveSetOf<T> find_active_set(const Team& team, const ModelOf<T>& model, const NeighbourList& near,
                                            IterateOf<T>& at) {
  const VectorsOf<T>& x = at.positions;
  Array<ContactOf<T>>& room = at.contacts;
  const auto collect = [&](auto term, Range pairs, int first) {
    const auto find = [&](int i, auto& emit) { term.find_contact(model, near.pairs[pairs.first + i], x, emit); };
    return pairs.count == 0 ? first : team.collect(pairs.count, room, find, first);
  };
  const int barriers = collect(BarrierContact{}, {0, near.barrier_count}, 0);
  const int count = collect(NodeContact{}, {near.barrier_count, near.count - near.barrier_count}, barriers);
  if (!model.directional_frictions.empty()) team.for_each(count, [&](int i) { direct_friction(model, x, room[i]); });
  return {{room.data(), room.data() + count}, barriers};
}

/// For the host: the pairs that are within `margin` of touching. Throws Interrupted.
NeighbourList neighbours_within(const Model& model, const SurfaceIndex& index, const Vectors& x, double margin);

/// Only the pairs that are in contact.
NeighbourList neighbours_of(const ActiveSet& active);

}  // namespace pliant::core
