#pragma once

#include "terms/step.hpp"
#include "terms/term.hpp"

namespace pliant::core {

/// It has no energy, and only remembers how far each stroke has gone.
struct Strokes : Term {
  static constexpr bool has_rows = false;

  template <class Team, class T>
  PLIANT_SHARED static void commit(const Team& team, const StepOf<T>& step, Array<T>& next) {
    const Array<StrokeOf<T>>& strokes = step.model.strokes;
    if (strokes.empty() || step.inputs.integrator.substep.end == 0) return;
    team.for_each(strokes.size(),
                  [&](int i) { next[strokes[i].variable] = step.signal(strokes[i].channel) - strokes[i].built; });
  }
};

}  // namespace pliant::core
