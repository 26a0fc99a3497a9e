#pragma once

#include "math/real.hpp"
#include "team/solo.hpp"

namespace pliant::core {

/// The team of a tape, whose terms are Reals. Of equal terms the first counts.
struct TapeTeam : Solo {
  void stream(int count, const auto& body) const { for_each(count, body); }
  [[nodiscard]] Real sum(int count, const auto& term) const {
    Real total;
    for_each(count, [&](int i) { total += term(i); });
    return total;
  }
  [[nodiscard]] Real max(int count, const auto& term) const {
    Real most;
    for_each(count, [&](int i) { most = core::max(most, term(i)); });
    return most;
  }
  [[nodiscard]] Real min(int count, Real limit, const auto& term) const {
    for_each(count, [&](int i) { limit = core::min(limit, term(i)); });
    return limit;
  }
};

}  // namespace pliant::core
