#pragma once

// The sparse part of the Hessian, at the last evaluation.

#include "assembly/reduction.hpp"
#include "assembly/slots.hpp"
#include "sparse/matrix.hpp"

namespace pliant::core {
namespace detail {

PLIANT_SHARED PLIANT_OUTLINE inline void emit_reduced(const Model& model, const Topology& topology, int a, int b,
                                                      const Mat2& block, Emitter<HessianSlot>& emit) {
  reduce(model, topology, a, b, block, [&](int p, int q, const Mat2& part) { emit({p, q, part}); });
}

template <class Team, class Term>
PLIANT_SHARED PLIANT_OUTLINE int write_hessian_slots(const Assembly<Team>& assembly, const Term& term, const Step& step,
                                                     Range rows, double convexity) {
  return assembly.team.collect(rows.count, assembly.slots.hessians, [&](int i, Emitter<HessianSlot>& emit) {
    row_hessian(term, step, rows.first + i, convexity, [&](int a, int b, const Mat2& block) {
      emit_reduced(step.model, assembly.topology, a, b, block, emit);
    });
  });
}

/// The mesh's blocks between points that are not both free.
struct ConstrainedLinks : Term {
  const Topology& topology;
  const Array<Mat2>& links;

  PLIANT_SHARED int rows(const Step& /*step*/) const { return topology.constrained_links.size(); }
  PLIANT_SHARED void add(const Step& /*step*/, int row, auto& sink) const {
    const int link = topology.constrained_links[row];
    sink.hessian(topology.links[link].a, topology.links[link].b, links[link]);
  }
};

}  // namespace detail

/// Puts a term's reduced blocks in the slots, batch after batch, and calls gather(count) on each.
template <class Team, class Term, class Gather>
PLIANT_SHARED void for_hessian_slots(const Assembly<Team>& assembly, const Term& term, const Step& step,
                                     double convexity, const Gather& gather) {
  const auto write = [&](Range rows) { return detail::write_hessian_slots(assembly, term, step, rows, convexity); };
  in_batches({0, term.rows(step)}, assembly.slots.hessians.size(), write, gather);
}

/// The mesh's terms and so many times the inertia, between all points whatever their roles.
template <class Team>
PLIANT_STAGE void assemble_mesh(const Assembly<Team>& assembly, const Step& step, double convexity, double inertias,
                                BlockMatrix& matrix, int link_count) {
  const Team& team = assembly.team;
  const Topology& topology = assembly.topology;
  const Array<Mat2>& slots = assembly.slots.mesh_hessians;
  Mat2* own = assembly.slots.mesh_hessians.data();
  for_each_mesh_term(step.model, [&]<class Kind>(const Kind& term) {
    const int count = term.range.count;
    const auto write = [&step, term, own, count, convexity](int row) PLIANT_INLINE {
      int slot = row * hessian_layout<Kind>(count).row_stride;
      row_hessian(term, step, row, convexity, [&](int /*a*/, int /*b*/, const Mat2& block) PLIANT_INLINE {
        own[slot].xx = block.xx;  // a copy of the whole would not vectorise
        own[slot].xy = block.xy;
        own[slot].yx = block.yx;
        own[slot].yy = block.yy;
        slot += hessian_layout<Kind>(count).stride;
      });
    };
    if constexpr (Kind::is_streamed) {
      team.stream(count, write);
    } else {
      team.for_each(count, row_body<Kind>(write));
    }
    own += hessian_layout<Kind>(count).size;
  });

  team.for_each(link_count, [&](int link) {
    Mat2 sum;
    if (link < topology.links.size()) {
      for (const int entry : topology.link_slots[link]) {
        const Mat2& block = slots[entry >> 1];
        const double across[2] = {block.xy, block.yx};
        sum += {block.xx, across[entry & 1], across[~entry & 1], block.yy};
      }
    }
    matrix.links[link] = sum;
  });
  team.for_each(matrix.diagonal.size(), [&](int point) {
    Mat2 sum = scaling(inertias * step.inputs.inertia[point].x);
    for (const int slot : topology.diagonal_slots[point]) sum += slots[slot];
    sum.xy = sum.yx = 0.5 * (sum.xy + sum.yx);
    matrix.diagonal[point] = sum;
  });
}

/// The change in the free points' gradient when the held points move by `motion`.
struct Coupling {
  const Vectors& motion;
  Vectors& result;
};

/// Between the free points, with Levenberg's `damping` times the inertia added. Returns false if a block has no place
/// in the pattern.
template <class Team>
PLIANT_STAGE bool assemble_hessian(const Assembly<Team>& assembly, const Step& step, const Pattern& pattern,
                                   double convexity, double damping, BlockMatrix& matrix, const Coupling* coupling) {
  const Team& team = assembly.team;
  const Array<HessianSlot>& slots = assembly.slots.hessians;
  assemble_mesh(assembly, step, convexity, 1 + damping, matrix, pattern.links.size());
  if (coupling != nullptr) clear(team, coupling->result);

  bool fits = true;
  const auto is_link = [&](const HessianSlot& slot) {
    return slot.a != slot.b && step.model.points.role[slot.b] == Role::free;
  };
  const auto gather = [&](int count) PLIANT_OUTLINE {
    const auto is_astray = [&](int i) { return is_link(slots[i]) && pattern.find(slots[i].a, slots[i].b) < 0; };
    fits = fits && !team.any(count, is_astray);
    if (!fits) return;
    const auto place = [&](int i) {
      const HessianSlot& slot = slots[i];
      if (slot.a == slot.b) {
        matrix.diagonal[slot.a] += slot.block;
      } else if (is_link(slot)) {
        matrix.links[pattern.find(slot.a, slot.b)] += slot.block;
      } else if (coupling != nullptr) {
        coupling->result[slot.a] += slot.block * coupling->motion[slot.b];
      }
    };
    team.for_each_by_key(
        count, [&](int i) { return slots[i].a; }, place);
  };
  const auto add = [&](const auto& term) { for_hessian_slots(assembly, term, step, convexity, gather); };
  for_each_coupling_term(step, add);
  add(detail::ConstrainedLinks{{}, assembly.topology, matrix.links});
  add(CarriedDiagonals{{}, matrix.diagonal});
  return fits;
}

}  // namespace pliant::core
