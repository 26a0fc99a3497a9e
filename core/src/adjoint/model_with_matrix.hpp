#pragma once

#include "solver/workspace.hpp"
#include "sparse/factor.hpp"
#include "team/solo.hpp"

namespace pliant::core {

/// However a model's steps were solved, they end at the same equations. This copy has their matrix, in double
/// precision, with all that assembling and factoring it takes.
class ModelWithMatrix {
 public:
  ModelWithMatrix(const ModelWithMatrix&) = delete;

  const Model& model() const { return model_; }
  const Topology& topology() const { return topology_; }

 protected:
  explicit ModelWithMatrix(const Model& model);

  Model model_;
  Topology topology_;
  State state_;
  Workspace work_;
  BlockFactor factor_;
  Solo team_;
  Context<Solo> context_;
};

}  // namespace pliant::core
