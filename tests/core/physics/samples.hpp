#pragma once

// Random inputs for the tests of the solver's parts.

#include "properties/random.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

using test::Random;

inline constexpr double mm = 1e-3;

inline Vec2 random_vector(Random& random, double limit) { return {random.within(limit), random.within(limit)}; }

inline Vectors shaken(Vectors x, Random& random, double limit) {
  for (int i = 0; i < x.size(); ++i) x[i] += random_vector(random, limit);
  return x;
}

/// x + t · move
inline Vectors moved(Vectors x, double t, const Vectors& move) {
  for (int i = 0; i < x.size(); ++i) x[i] += t * move[i];
  return x;
}

}  // namespace pliant::core
