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
  Workspace work{model, engine.topology()};
  Solo solo;
  Context<Solo> context{solo, model, engine.topology(), state, work};

  explicit Bench(const Scene& scene) : engine(compile(scene)) {
    work.fit(state);
    work.goals = state.channels;
    begin_step(context, state.pace.next(model, 1));
  }

  Evaluation evaluate_at(const Vectors& x, const Lagged& lagged = {}) {
    work.iterates[0].positions = x;
    prolong(solo, model, work.iterates[0].positions);
    return evaluate(context, work.iterates[0], lagged);
  }

  /// At any positions, even those that bend a rigid piece.
  Step step_at(const Vectors& x) {
    work.iterates[0].positions = x;
    return context.step(prepare(context, work.iterates[0]));
  }

  void add_mesh(const Vectors& x, DenseSink& sink) {
    const Step step = step_at(x);
    for_each_mesh_term(model, [&](const auto& term) { sink.add_term(term, step); });
    sink.add_term(InversionBarrier{}, step);
  }

  /// With their low-rank parts.
  void add_actuators(const Vectors& x, DenseSink& sink) {
    const Step step = step_at(x);
    model.actuators.for_each_table([&]<class Kind>(const ActuatorTable<Kind>& table) {
      if constexpr (HasRows<Kind>) sink.add_term(ActuatorTerm<Kind>{{}, table}, step);
    });
    for (int part = 0; part < LowRankPart::count(model); ++part) {
      DenseSink q(x.size(), 0);
      LowRankPart{step, part}.with_measure([&](const auto& measure) { q.add_term(measure, step); });
      for (size_t i = 0; i < q.first.size(); ++i) {
        for (size_t j = 0; j < q.first.size(); ++j)
          sink.second[i][j] += LowRankPart{step, part}.stiffness() * q.first[i] * q.first[j];
      }
    }
  }

  [[nodiscard]] Vectors shaken_rest(int seed) const {
    Random random(seed);
    return shaken(model.points.rest, random, 0.15 * mm);
  }
};

}  // namespace pliant::core
