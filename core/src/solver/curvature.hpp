#pragma once

// The objective's second derivative along one direction, without a matrix.

#include "solver/dense_terms.hpp"
#include "solver/stiction.hpp"

namespace pliant::core {

/// Adds up the first and second derivatives along a move.
struct AlongSink : Sink {
  const Vectors& move;
  double slope = 0;
  double curvature = 0;

  PLIANT_SHARED void gradient(int point, const Vec2& value) { slope += dot(value, move[point]); }
  PLIANT_SHARED void hessian(int a, int b, const Mat2& block) {
    curvature += (a == b ? 1 : 2) * dot(move[a], block * move[b]);
  }
};

/// `now` must be the last evaluation that was made, and `move` must have its carried nodes filled in.
template <class Team>
PLIANT_SHARED double curvature_along(const Context<Team>& context, const Evaluation& now, const Vectors& move,
                                     double convexity, double drag) {
  const Team& team = context.team;
  const Model& model = context.model;
  const Workspace& work = context.work;
  const Vectors& x = now.at->positions;
  double total = model.elements.is_general()
                     ? solid_curvature(context, x, move, convexity)
                     : elastic_curvature(team, model, context.elements(), x, work.elements, move, convexity);
  total += (1 + drag) * team.sum(2 * move.size(),
                                 [&](int i) { return coordinates(work.inertia)[i] * square(coordinates(move)[i]); });
  return total + team.once([&] {
    AlongSink sink{{convexity}, move};
    add_stiffnesses(context, now, sink);
    const DenseTerms terms(model, context.topology);
    for (int i = 0; i < terms.count(); ++i) {
      AlongSink direction{{}, move};
      terms.add_direction(i, x, direction);
      sink.curvature += terms.stiffness(i, work.channels, x) * square(direction.slope);
    }
    return sink.curvature;
  });
}

}  // namespace pliant::core
