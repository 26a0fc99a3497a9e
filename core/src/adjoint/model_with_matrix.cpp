#include "adjoint/model_with_matrix.hpp"

namespace pliant::core {
namespace {

Model with_matrix(Model model) {
  model.solver.method = Method::newton;
  model.solver.precision = Precision::wide;
  return model;
}

}  // namespace

ModelWithMatrix::ModelWithMatrix(const Model& model)
    : model_(with_matrix(model)),
      topology_(model_),
      state_(model_, topology_),
      work_(model_, topology_),
      context_{team_, model_, topology_, state_, work_} {}

}  // namespace pliant::core
