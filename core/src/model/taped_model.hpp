#pragma once

// A model whose numbers know how they follow from the scene's parameters.

#include <utility>
#include <vector>

#include "math/real.hpp"
#include "model/compile.hpp"
#include "scene/value.hpp"

namespace pliant::core {

struct TapedModel {
  /// A body's `fill` and `E_scale`, per triangle, each a variable of its own.
  struct Maps {
    std::vector<Real> fills;
    std::vector<Real> scales;
  };

  ModelOf<Real> model;
  Scope scope;
  std::vector<Maps> maps;  ///< per body
  /// The channels whose constant signal was worked out from the scene, such as a spring's length as built.
  std::vector<std::pair<int, Real>> derived_channels;
};

/// Fills in the taped model too. Its numbers are on the tape that is recording, and are constants if none is.
CompiledScene compile(const Scene& scene, TapedModel& taped);

/// The same model without its derivatives.
Model plain(const ModelOf<Real>& model);

}  // namespace pliant::core
