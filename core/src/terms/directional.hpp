#pragma once

// A term's energy, and its derivatives along a move, with no slots.

#include "terms/step.hpp"

namespace pliant::core {

template <class Team, class Term>
PLIANT_SHARED double energy_of(const Team& team, const Term& term, const Step& step) {
  return team.sum(term.rows(step), row_body<Term>([&](int row) { return row_gradient(term, step, row); }));
}

template <class Team, class Term>
PLIANT_SHARED double slope_along(const Team& team, const Term& term, const Step& step, const Vectors& move) {
  return team.sum(term.rows(step), row_body<Term>([&](int row) {
                    double slope = 0;
                    row_gradient(term, step, row, [&](int a, const Vec2& value) { slope += dot(value, move[a]); });
                    return slope;
                  }));
}

/// Without its low-rank part.
template <class Team, class Term>
PLIANT_SHARED double curvature_along(const Team& team, const Term& term, const Step& step, const Vectors& move,
                                     double convexity) {
  return team.sum(term.rows(step), row_body<Term>([&step, &move, term, convexity](int row) PLIANT_INLINE {
                    const double* flat = coordinates(move);
                    double curvature = 0;
                    row_hessian(term, step, row, convexity, [&](int a, int b, const Mat2& block) PLIANT_INLINE {
                      const double product =
                          dot(Vec2{flat[2 * a], (flat + 1)[2 * a]}, block * Vec2{flat[2 * b], (flat + 1)[2 * b]});
                      curvature += a == b ? product : 2 * product;
                    });
                    return curvature;
                  }));
}

}  // namespace pliant::core
