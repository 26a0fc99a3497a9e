#pragma once

#include "team/solo.hpp"
#include "terms/terms.hpp"

namespace pliant::core {

/// A Step that goes nowhere, for the host to look at some positions through the terms. Its elements have no scratch
/// until it is deformed.
class StillStep {
 public:
  StillStep(const Model& model, const SurfaceIndex& surface, const Vectors& x)
      : inputs_(model),
        commands_{.has_forces = Flags(model.commanded_forces)},
        zeros_(x.size()),
        internal_(model.internal_variables),
        step{model, surface, commands_, inputs_, scratch_, near_, x, zeros_, internal_, x, zeros_} {
    scratch_.spans = Array<SpanScratch>(model.rough_spans.size());
  }
  StillStep(const StillStep&) = delete;

  /// Evaluates the elements under these signals.
  const Step& deform(const Array<double>& channels) {
    inputs_.channels = channels;
    scratch_.elements = ElementScratch(step.model);
    for_each_term(step.model, [&](const auto& term) { term.begin_step(Solo{}, step); });
    for_each_mesh_term(step.model, [&](const auto& term) { term.prepare(Solo{}, step); });
    return step;
  }

 private:
  Inputs inputs_;
  Commands commands_;
  TermScratch scratch_;
  NeighbourList near_;
  Vectors zeros_;
  Array<double> internal_;

 public:
  Step step;
};

}  // namespace pliant::core
