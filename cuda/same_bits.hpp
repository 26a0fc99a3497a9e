#pragma once

#include <cstring>

#include "driver/engine.hpp"

namespace pliant::cuda {

/// Whether the positions, velocities, readings and counts of steps, iterations, factors and analyses have equal bits.
inline bool same_bits(const core::Engine& a, const core::Engine& b) {
  const auto same = [](const core::Vectors& p, const core::Vectors& q) {
    return p.size() == q.size() &&
           (p.empty() || std::memcmp(coordinates(p), coordinates(q), p.size() * sizeof(p[0])) == 0);
  };
  const core::State& p = a.state();
  const core::State& q = b.state();
  return same(p.positions, q.positions) && same(p.velocities, q.velocities) && same(p.readings, q.readings) &&
         std::memcmp(&p.counters, &q.counters, sizeof(core::Counters)) == 0;
}

}  // namespace pliant::cuda
