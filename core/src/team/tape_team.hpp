#pragma once

#include "math/real.hpp"
#include "team/solo.hpp"

namespace pliant::core {

/// The team of a tape, whose terms are Reals. Of equal terms the first counts.
struct TapeTeam : Solo {
  template <class Body>
  void stream(int count, const Body& body) const {
    for_each(count, body);
  }
  template <class Term>
  [[nodiscard]] Real sum(int count, const Term& term) const {
    Real total;
    for_each(count, [&](int i) { total += term(i); });
    return total;
  }
  template <class Term>
  [[nodiscard]] Real max(int count, const Term& term) const {
    Real most;
    for_each(count, [&](int i) { most = core::max(most, term(i)); });
    return most;
  }
  template <class Term>
  [[nodiscard]] Real min(int count, Real limit, const Term& term) const {
    for_each(count, [&](int i) { limit = core::min(limit, term(i)); });
    return limit;
  }
};

}  // namespace pliant::core
