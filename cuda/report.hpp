#pragma once

// What a job tells the host: its outcome, and then the few members of the State that a controller reads.

#include <cstddef>
#include <cstring>

#include "solver/outcome.hpp"
#include "solver/state.hpp"

namespace pliant::cuda {

/// Calls visit(offset, items, count) for each member, and returns the size of the report.
PLIANT_SHARED std::size_t for_each_reported(auto& outcome, auto& state, const auto& visit) {
  std::size_t offset = 0;
  const auto add = [&](auto* items, int count) {
    visit(offset, items, count);
    offset += (count * sizeof(*items) + alignof(double) - 1) / alignof(double) * alignof(double);
  };
  add(&outcome, 1);
  add(&state.counters, 1);
  add(state.readings.data(), state.readings.size());
  add(state.channels.data(), state.channels.size());
  add(state.first_stalls.data(), state.first_stalls.size());
  return offset;
}

PLIANT_SHARED inline std::size_t report_bytes(const core::State& state) {
  const core::Outcome outcome;
  return for_each_reported(outcome, state, [](std::size_t, const auto*, int) {});
}

PLIANT_SHARED inline void write_report(const core::Outcome& outcome, const core::State& state, std::byte* report) {
  for_each_reported(outcome, state, [&]<class Item>(std::size_t offset, const Item* items, int count) {
    for (int i = 0; i < count; ++i) reinterpret_cast<Item*>(report + offset)[i] = items[i];
  });
}

PLIANT_SHARED inline core::Outcome read_report(const std::byte* report, core::State& state) {
  core::Outcome outcome;
  for_each_reported(outcome, state, [&](std::size_t offset, auto* items, int count) {
    if (count > 0) memcpy(items, report + offset, count * sizeof(*items));
  });
  return outcome;
}

}  // namespace pliant::cuda
