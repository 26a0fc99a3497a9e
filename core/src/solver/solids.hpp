#pragma once

// The loops over elements in a scene whose elements are general.

#include "physics/solid.hpp"
#include "solver/workspace.hpp"

namespace pliant::core {

template <class Team>
PLIANT_STAGE void settle_bubbles(const Context<Team>& context, const Vectors& x) {
  Vectors& bubbles = context.work.elements.bubbles;
  context.team.for_each(bubbles.size(), [&](int e) {
    if (context.model.elements.stencils[e].bubble == e)
      bubbles[e] = settle_bubble(context.model, context.elements(), e, x);
  });
}

/// The bubbles must have been settled at x.
template <class Team>
PLIANT_SHARED Solid<double> solid_at(const Context<Team>& context, int e, const Vectors& x) {
  const Stencil& stencil = context.model.elements.stencils[e];
  const Vec2 bubble = stencil.has_bubble() ? context.work.elements.bubbles[stencil.bubble] : Vec2{};
  return {context.model, context.elements(), context.work.past, e, stencil.edges(x), bubble};
}

/// Calls visit(crushing) if the small triangle that element e is drawn as is nearly flat.
template <class T, class Visit>
PLIANT_SHARED void if_facet_is_crushed(const Stencil& stencil, const ElementViewOf<T>& view, int e, const Vectors& x,
                                       const Visit& visit) {
  if (stencil.size == 3) return;
  const Mat2 edges = stencil.facet_edges(x);
  const Crushing<T> crushing(view.triangle(e, Matrix2<T>{edges.xx, edges.xy, edges.yx, edges.yy}));
  if (crushing.acts()) visit(crushing);
}

/// A bubble gives way to the nodes, and so takes stiffness from them. Its triangle's middle element accounts for that.
PLIANT_SHARED inline bool answers_for_bubble(const Stencil& stencil) {
  return stencil.has_bubble() && stencil.quarter == 3;
}

template <class Team>
PLIANT_SHARED Bubble<double> bubble_at(const Context<Team>& context, int e, const Vectors& x) {
  const int first = context.model.elements.stencils[e].bubble;
  return bubble_at(context.model, context.elements(), first, x, context.work.elements.bubbles[first]);
}

/// It promises no clearance, so that every move is checked for inversion.
template <class Team>
PLIANT_STAGE ElasticSummary evaluate_solids(const Context<Team>& context, const Vectors& x) {
  const Elements& elements = context.model.elements;
  ElementScratch& scratch = context.work.elements;
  const int count = elements.count();
  settle_bubbles(context, x);
  // Not in the sum itself, whose body is inlined for each set of vector instructions.
  Array<double>& energies = scratch.wide.log_j;
  context.team.for_each(count, [&](int e) {
    const Stencil& stencil = elements.stencils[e];
    const Solid<double> solid = solid_at(context, e, x);
    const Mat2 gradient = solid.gradient();
    for (int k = 0; k < stencil.size; ++k) scratch.corners[k * count + e] = gradient * stencil.slope(k);
    scratch.wide.squared_force[e] = squared_norm(gradient);
    energies[e] = solid.energy();
    if_facet_is_crushed(stencil, context.elements(), e, x, [&](const Crushing<double>& crushing) {
      energies[e] += crushing.energy();
      const Mat2 push = crushing.gradient();
      for (int k = 0; k < 6; ++k) scratch.corners[k * count + e] += push * stencil.facet_slope(k);
    });
  });
  return {context.team.sum(count, [&](int e) { return energies[e]; }), 0,
          sqrt(context.team.max(count, [&](int e) { return scratch.wide.squared_force[e]; }))};
}

template <class Team>
PLIANT_STAGE void find_solid_sides(const Context<Team>& context, const Vectors& x, double convexity) {
  const Elements& elements = context.model.elements;
  settle_bubbles(context, x);
  context.team.for_each(elements.count(), [&](int e) {
    const Stencil& stencil = elements.stencils[e];
    const auto hessian = solid_at(context, e, x).hessian(convexity);
    Vec2 slopes[6];
    for (int k = 0; k < stencil.size; ++k) slopes[k] = stencil.slope(k);
    for (int s = 0; s < Stencil::side_count(stencil.size); ++s) {
      const Stencil::Side side = Stencil::side(s);
      context.work.side_hessians[s * elements.count() + e] = hessian.block(slopes[side.from], slopes[side.to]);
    }
    if_facet_is_crushed(stencil, context.elements(), e, x, [&](const Crushing<double>& crushing) {
      const EdgeHessian<double> stiffness = crushing.hessian(convexity);
      for (int s = 0; s < Stencil::side_count(6); ++s) {
        const Stencil::Side side = Stencil::side(s);
        context.work.side_hessians[s * elements.count() + e] +=
            stiffness.block(stencil.facet_slope(side.from), stencil.facet_slope(side.to));
      }
    });
    if (!answers_for_bubble(stencil)) return;
    const Bubble<double> bubble = bubble_at(context, e, x);
    const Mat2 compliance = bubble.compliance(convexity);
    Mat2 couplings[6];
    for (int k = 0; k < 6; ++k) couplings[k] = bubble.coupling(k, convexity);
    for (int s = 0; s < Stencil::side_count(6); ++s) {
      const Stencil::Side side = Stencil::side(s);
      context.work.side_hessians[s * elements.count() + e] -=
          transpose(couplings[side.from]) * compliance * couplings[side.to];
    }
  });
}

/// x must be where the elements were last evaluated.
template <class Team>
PLIANT_STAGE double solid_curvature(const Context<Team>& context, const Vectors& x, const Vectors& move,
                                    double convexity) {
  const Elements& elements = context.model.elements;
  Array<double>& terms = context.work.elements.wide.log_j;
  context.team.for_each(elements.count(), [&](int e) {
    const Stencil& stencil = elements.stencils[e];
    terms[e] = solid_at(context, e, x).hessian(convexity).along(stencil.edges(move));
    if_facet_is_crushed(stencil, context.elements(), e, x, [&](const Crushing<double>& crushing) {
      terms[e] += crushing.hessian(convexity).along(stencil.facet_edges(move));
    });
    if (!answers_for_bubble(stencil)) return;
    const Bubble<double> bubble = bubble_at(context, e, x);
    const Vec2 push = bubble.push(move, convexity);
    terms[e] -= dot(push, bubble.compliance(convexity) * push);
  });
  return context.team.sum(elements.count(), [&](int e) { return terms[e]; });
}

}  // namespace pliant::core
