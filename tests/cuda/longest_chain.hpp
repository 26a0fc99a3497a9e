#pragma once

#include "sparse/schedule.hpp"

namespace pliant::core {

/// The blocks that one solve takes one after another: the sum, over the rounds, of those of the busiest lane.
inline int longest_chain(const Schedule& schedule, int lanes) {
  int chain = 0;
  for (const Lists<Schedule::Run>* rounds : {&schedule.forward, &schedule.backward}) {
    for (int round = 0; round + 1 < rounds->starts.size(); ++round) {
      const Span<Schedule::Run> runs = (*rounds)[round];
      for (int i = 0; i < runs.size(); i += lanes) chain += runs[i].count;  // the first lane is the busiest
    }
  }
  return chain;
}

}  // namespace pliant::core
