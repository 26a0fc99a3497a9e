#include "simulation/impl.hpp"
#include "terms/still_step.hpp"

namespace pliant::core {

WeightedForce weighted_force(const Engine& engine, const Vectors& weights) {
  const Model& model = engine.model();
  StillStep still(model, engine.topology().surface, engine.state().positions);
  const Step& step = still.deform(engine.state().channels);
  const Elasticity<LinearTriangles> triangles{{{}, {0, model.elements.count()}}};

  WeightedForce sum{Array<double>(model.element_of_triangle.size()), Vectors(model.point_count())};
  for (int t = 0; t < sum.shares.size(); ++t) {
    const int e = model.element_of_triangle[t];
    if (e < 0) continue;
    row_gradient(triangles, step, e, [&](int a, const Vec2& gradient) { sum.shares[t] -= dot(gradient, weights[a]); });
    row_hessian(triangles, step, e, /*convexity=*/0, [&](int a, int b, const Mat2& block) {
      sum.slope[a] -= block * weights[b];
      if (a != b) sum.slope[b] -= transpose(block) * weights[a];
    });
  }
  return sum;
}

}  // namespace pliant::core
