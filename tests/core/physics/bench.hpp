#pragma once

#include "core/physics/differences.hpp"
#include "core/physics/samples.hpp"
#include "core/scene/scenes.hpp"
#include "driver/engine.hpp"
#include "solver/inputs.hpp"
#include "solver/preconditioner.hpp"
#include "team/solo.hpp"

namespace pliant::core {

/// A scene at its start, with the parts of a step that the objective needs.
struct Bench {
  Engine engine;
  const Model& model = engine.model();
  State state = engine.state();
  Workspace work{model};
  Solo solo;
  Context<Solo> context{solo, model, engine.topology(), state, work};

  explicit Bench(const Scene& scene) : engine(compile(scene)) {
    work.fit(state);
    work.channels = state.channels;
    apply_channels(context, Phase::first);
  }

  Evaluation evaluate_at(const Vectors& x, Contacts frictions = {}) {
    work.iterates[0].positions = x;
    prolong(solo, model, work.iterates[0].positions);
    return evaluate(context, work.iterates[0], frictions);
  }

  [[nodiscard]] Vectors shaken_rest(int seed) const {
    Random random(seed);
    return shaken(model.points.rest, random, 0.15 * mm);
  }
};

}  // namespace pliant::core
