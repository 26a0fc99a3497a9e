#pragma once

// Rows write to slots of their own, in parallel, and a gather sums the slots in their order. So there is no atomic, and
// the bits do not depend on the number of lanes.
//
// The slots of the mesh's terms are fixed, and the Topology lists those of each point. The other terms come and go, so
// each takes its turn in slots that say where they belong.

#include "assembly/topology.hpp"
#include "terms/terms.hpp"

namespace pliant::core {

struct GradientSlot {
  int point;
  Vec2 value;
};

/// The block (a, b), of the row a.
struct HessianSlot {
  int a;
  int b;
  Mat2 block;
};

struct Slots {
  /// The rows whose energies are summed together.
  static constexpr int batch = 256;

  Vectors mesh_gradients;
  Array<Mat2> mesh_hessians;  ///< empty without a matrix
  Array<GradientSlot> gradients;
  Array<HessianSlot> hessians;
  Array<double> energies;

  explicit Slots(const Topology& topology)
      : mesh_gradients(topology.gradient_slots.items.size()),
        mesh_hessians(topology.diagonal_slots.items.size() + topology.link_slots.items.size()),
        gradients(max(3 * batch, topology.widest_row)),
        hessians(max(2 * batch, topology.widest_row)),
        energies(batch) {}
};

/// What assembling works with.
template <class Team>
struct Assembly {
  const Team& team;
  const Topology& topology;
  Slots& slots;
};

/// Takes rows through the slots, as many at a time as fit. write(rows) returns how many slots they fill.
PLIANT_SHARED void in_batches(Range rows, int room, const auto& write, const auto& gather) {
  for (Range batch{rows.first, Slots::batch}; batch.first < rows.end();) {
    batch.count = min(batch.count, rows.end() - batch.first);
    const int filled = write(batch);
    if (filled > room) {
      batch.count = max(1, static_cast<int>(static_cast<double>(batch.count) * room / filled));
    } else {
      if (filled > 0) gather(filled);
      batch.first += batch.count;
    }
  }
}

}  // namespace pliant::core
