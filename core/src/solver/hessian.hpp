#pragma once

// Assembles the objective's Hessian in the workspace.

#include "solver/objective.hpp"
#include "solver/reduction.hpp"
#include "solver/stiction.hpp"

namespace pliant::core {
namespace detail {

template <class Team>
PLIANT_SHARED void find_sides(const Context<Team>& context, const Vectors& x, double convexity) {
  const ElementView elements = context.elements();
  const int count = context.model.elements.count();
  Mat2* sides = context.work.side_hessians.data();
  context.team.stream(count, [=, &x](int e) PLIANT_INLINE {
    const auto hessian = elements.triangle(e, x).hessian(convexity);
    const auto store = [&](int k) {
      Mat2& side = sides[k * count + e];
      side.xx = hessian.blocks[k].xx;
      side.xy = hessian.blocks[k].xy;
      side.yx = hessian.blocks[k].yx;
      side.yy = hessian.blocks[k].yy;
    };
    store(0);
    store(1);
    store(2);
  });
}

/// The blocks of elasticity and inertia, between all points whatever their roles.
template <class Team>
PLIANT_STAGE void assemble_mesh(const Context<Team>& context, const Vectors& x, double convexity, double drag) {
  const Topology& topology = context.topology;
  Workspace& work = context.work;
  context.model.elements.is_general() ? find_solid_sides(context, x, convexity) : find_sides(context, x, convexity);

  // The low bit of an entry says that it is seen from the other end.
  const auto oriented = [](const Array<Mat2>& blocks, int entry) {
    const Mat2& block = blocks[entry >> 1];
    const double across[2] = {block.xy, block.yx};
    return Mat2{block.xx, across[entry & 1], across[~entry & 1], block.yy};
  };
  context.team.for_each(context.state.pattern.links.size(), [&](int link) {
    Mat2 total;
    if (link < topology.links.size()) {
      for (const int side : topology.sides[link]) total += oriented(work.side_hessians, side);
    }
    work.matrix.links[link] = total;
  });
  context.team.for_each(x.size(), [&](int point) {
    const double inertia = (1 + drag) * work.inertia[point].x;
    Mat2 row;
    for (const int link : topology.links_at[point]) row += work.matrix.links[link];
    const double shear = -0.5 * (row.xy + row.yx);  // the sum is symmetric, so it ignores which way each link points
    work.matrix.diagonal[point] = {inertia - row.xx, shear, shear, inertia - row.yy};
  });
}

template <class Target>
PLIANT_SHARED void add_carried_diagonals(const Model& model, const AffineBody& piece, const Array<Mat2>& diagonal,
                                         Target& sink) {
  for (int i = 0; i < 3; ++i) {
    for (int j = i; j < 3; ++j) {
      Mat2 total;
      for (int k = piece.carried.first; k < piece.carried.end(); ++k) {
        const Carried& carried = model.carried[k];
        const double weights[3] = {1 - carried.u - carried.v, carried.u, carried.v};
        total += (weights[i] * weights[j]) * diagonal[carried.node];
      }
      sink.hessian(piece.anchors[i], piece.anchors[j], total);
    }
  }
}

}  // namespace detail

/// The change in the free points' gradient when the held points move by `motion`.
struct Coupling {
  const Vectors& motion;
  Vectors& result;
};

/// Returns false if a contact has no place in the pattern.
template <class Team>
PLIANT_STAGE bool assemble_hessian(const Context<Team>& context, const Evaluation& now, double convexity, double drag,
                                   const Coupling* coupling) {
  const Model& model = context.model;
  const Topology& topology = context.topology;
  const Iterate& iterate = *now.at;
  BlockMatrix& matrix = context.work.matrix;
  detail::assemble_mesh(context, iterate.positions, convexity, drag);
  if (coupling != nullptr) clear(context.team, coupling->result);

  return context.team.once([&] {
    bool fits = true;
    const auto place = [&](int a, int b, const Mat2& block) {
      const bool a_is_free = model.points.role[a] == Role::free;
      const bool b_is_free = model.points.role[b] == Role::free;
      if (a == b) {
        matrix.diagonal[a] += block;
      } else if (a_is_free && b_is_free) {
        const int link = context.state.pattern.find(min(a, b), max(a, b));
        if (link >= 0) matrix.links[link] += a < b ? block : transpose(block);
        fits = fits && link >= 0;
      } else if (coupling != nullptr) {
        if (a_is_free) coupling->result[a] += block * coupling->motion[b];
        if (b_is_free) coupling->result[b] += transpose(block) * coupling->motion[a];
      }
    };
    ReducingSink<decltype(place)> sink{{convexity}, model, topology, place};

    for (const AffineBody& piece : model.pieces) detail::add_carried_diagonals(model, piece, matrix.diagonal, sink);
    for (const int link : topology.constrained_links) {
      sink.hessian(topology.links[link].a, topology.links[link].b, matrix.links[link]);
    }
    add_stiffnesses(context, now, sink);
    return fits;
  });
}

}  // namespace pliant::core
