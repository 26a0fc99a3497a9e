#pragma once

// The loops over elements in a scene whose elements are general.

#include "physics/solid.hpp"
#include "solver/workspace.hpp"

namespace pliant::core {

template <class Team>
PLIANT_SHARED Solid<double> solid_at(const Context<Team>& context, int e, const Vectors& x) {
  return {context.model, context.elements(), context.work.past, e, context.model.elements.stencils[e].edges(x)};
}

/// It promises no clearance, so that every move is checked for inversion.
template <class Team>
PLIANT_STAGE ElasticSummary evaluate_solids(const Context<Team>& context, const Vectors& x) {
  const Elements& elements = context.model.elements;
  ElementScratch& scratch = context.work.elements;
  const int count = elements.count();
  // Not in the sum itself, whose body is inlined for each set of vector instructions.
  Array<double>& energies = scratch.wide.log_j;
  context.team.for_each(count, [&](int e) {
    const Stencil& stencil = elements.stencils[e];
    const Solid<double> solid = solid_at(context, e, x);
    const Mat2 gradient = solid.gradient();
    for (int k = 0; k < stencil.size; ++k) scratch.corners[k * count + e] = gradient * stencil.slope(k);
    scratch.wide.squared_force[e] = squared_norm(gradient);
    energies[e] = solid.energy();
  });
  return {context.team.sum(count, [&](int e) { return energies[e]; }), 0,
          sqrt(context.team.max(count, [&](int e) { return scratch.wide.squared_force[e]; }))};
}

template <class Team>
PLIANT_STAGE void find_solid_sides(const Context<Team>& context, const Vectors& x, double convexity) {
  const Elements& elements = context.model.elements;
  context.team.for_each(elements.count(), [&](int e) {
    const Stencil& stencil = elements.stencils[e];
    const auto hessian = solid_at(context, e, x).hessian(convexity);
    Vec2 slopes[6];
    for (int k = 0; k < stencil.size; ++k) slopes[k] = stencil.slope(k);
    for (int s = 0; s < Stencil::side_count(stencil.size); ++s) {
      const Stencil::Side side = Stencil::side(s);
      context.work.side_hessians[s * elements.count() + e] = hessian.block(slopes[side.from], slopes[side.to]);
    }
  });
}

template <class Team>
PLIANT_STAGE double solid_curvature(const Context<Team>& context, const Vectors& x, const Vectors& move,
                                    double convexity) {
  const Elements& elements = context.model.elements;
  Array<double>& terms = context.work.elements.wide.log_j;
  context.team.for_each(elements.count(), [&](int e) {
    terms[e] = solid_at(context, e, x).hessian(convexity).along(elements.stencils[e].edges(move));
  });
  return context.team.sum(elements.count(), [&](int e) { return terms[e]; });
}

}  // namespace pliant::core
