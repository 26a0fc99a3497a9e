#pragma once

// A model whose numbers know how they follow from the scene's parameters.

#include <utility>
#include <vector>

#include "math/real.hpp"
#include "model/compile.hpp"
#include "scene/value.hpp"

namespace pliant::core {

struct TapedModel {
  ModelOf<Real> model;
  Scope scope;
  std::vector<StiffnessMaps> maps;  ///< per body
  std::vector<Drawing> drawings;    ///< likewise
  /// The channels whose constant signal was worked out from the scene, such as a spring's length as built.
  std::vector<std::pair<int, Real>> derived_channels;
};

/// Fills in the taped model too. Its numbers are on the tape that is recording, and are constants if none is.
CompiledScene compile(const Scene& scene, TapedModel& taped);

}  // namespace pliant::core
