// The assembled objective's value, gradient and Hessian agree.

#include "core/physics/bench.hpp"

namespace pliant::core {
namespace {

/// Soft and rigid parts, a pivot, a clamp and every actuator, in contact with each other and with colliders.
/// The rigid modulus is low, so that errors in the other terms show beside it.
Scene crowded_scene(const std::string& more_actuators = "") {
  return block(R"(
    'gravity': [1, -9.81], 'damping': 3, 'dt': '0.2 ms', 'solver': {'rigid_modulus': '2 MPa'},
    'contact': {'law': 'diff2dfem', 'body_friction': 0.5, 'epsv': 0.05},
    'bodies': [{'name': 'lid', 'kind': 'rigid', 'omega': 5,
                'pixels': {'grid': [3, 1], 'size': [0.003, 0.001], 'center': [0.0028, 0.00356]}}],
    'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.00006},
                  {'name': 'peg', 'shape': 'disc', 'radius': 0.002, 'center': [0.00706, 0.002]}],
    'actuators': [
      {'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
      {'name': 'pivot', 'type': 'hold', 'body': 'lid', 'nodes': {'near': [0.0013, 0.00406]}},
      {'name': 'air', 'type': 'pressure', 'body': 'b', 'pressure': 5e4},
      {'name': 'cable', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.004, 0.001], [0.005, 0.003]],
       'tension': 20},
      {'name': 'muscle', 'type': 'active', 'body': 'b', 'stretch': 0.9, 'fiber': 0.4},
      {'name': 'strut', 'type': 'spring', 'body': 'b', 'at': [0.004, 0.002],
       'to': {'body': 'lid', 'at': [0.003, 0.004]}, 'stiffness': 1e4, 'length': 0.004},
      {'name': 'pole', 'type': 'magnet', 'body': 'lid', 'magnetization': [1e5, 0], 'field': [0, 0.1]})" +
                   more_actuators + "]",
               R"('velocity': [0.1, 0], 'regions': [{'elements': {'paint': 'R'}, 'rigid': true}],
    'pixels': {'grid': null, 'rows': ['###RR', '#.#RR', '#####'], 'size': [0.005, 0.003],
               'center': [0.0025, 0.0015]})");
}

class Objective : public testing::Test {
 protected:
  explicit Objective(const Scene& scene = crowded_scene()) : bench(scene) {
    Random random(4);
    x = shaken(model.points.rest, random, 0.01 * mm);
    prolong(Solo{}, model, x);
    const Span<Contact> found = bench.evaluate_at(x).active.contacts;
    frames.assign(found.begin(), found.end());
  }

  /// With friction's forces and frames held fixed, as they are while differentiating.
  Evaluation evaluate_at(const Vectors& y) {
    return bench.evaluate_at(y, {{frames.data(), frames.data() + frames.size()}});
  }

  /// The Hessian times a motion, by differences.
  Vectors response_to(const Vectors& motion) {
    const double step = 1e-9 / largest(Solo{}, motion);
    Vectors change = evaluate_at(moved(x, step, motion)).at->gradient;
    change = moved(change, -1, evaluate_at(moved(x, -step, motion)).at->gradient);
    return moved(Vectors(x.size()), 0.5 / step, change);
  }

  bool assemble(const Evaluation& now, double convexity, const Coupling* coupling) {
    return assemble_hessian(bench.context.assembly(), bench.context.step(now), bench.state.pattern, convexity, 0,
                            bench.work.matrix, coupling);
  }

  [[nodiscard]] bool is_free(int point) const { return model.points.role[point] == Role::free; }

  Bench bench;
  const Model& model = bench.model;
  Vectors x;
  std::vector<Contact> frames;
};

TEST_F(Objective, IsConsistentInItsUnknowns) {
  ASSERT_GE(frames.size(), 12U);
  const auto objective = [&](const Vectors& unknowns, DenseSink& sink) {
    Vectors y = x;
    for (int i = 0; i < y.size(); ++i) y[i] = is_free(i) ? unknowns[i] : x[i];
    const Evaluation now = evaluate_at(y);
    ASSERT_TRUE(assemble(now, sink.convexity, nullptr));
    sink.energy(now.energy + lagged_energy(Solo{}, bench.context.step(now)));
    for (int i = 0; i < y.size(); ++i) {
      if (!is_free(i)) continue;
      sink.gradient(i, now.at->gradient[i]);
      sink.hessian(i, i, bench.work.matrix.diagonal[i]);
    }
    for (int link = 0; link < bench.state.pattern.links.size(); ++link) {
      const auto [a, b] = bench.state.pattern.links[link];
      if (is_free(a) && is_free(b)) sink.hessian(a, b, bench.work.matrix.links[link]);
    }
  };
  expect_consistent(objective, x);
}

TEST_F(Objective, CouplesHeldPointsToFreeOnes) {
  Random random(5);
  Vectors motion(x.size());
  for (int i = 0; i < x.size(); ++i) {
    if (model.points.role[i] == Role::held) motion[i] = random_vector(random, 1);
  }
  Vectors response(x.size());
  const Coupling coupling{motion, response};
  ASSERT_TRUE(assemble(evaluate_at(x), 0, &coupling));
  const Vectors expected = response_to(motion);
  for (int i = 0; i < x.size(); ++i) {
    EXPECT_LT(is_free(i) ? norm(response[i] - expected[i]) : 0, 1e-6 * largest(Solo{}, response)) << i;
  }
}

/// Two taut tendons that cross, and a slack one.
class ObjectiveWithStiffTendons : public Objective {
 protected:
  ObjectiveWithStiffTendons()
      : Objective(crowded_scene(R"(,
    {'name': 't1', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.002, 0.001], [0.005, 0.002]],
     'stiffness': 3e6, 'reel': 5e-5},
    {'name': 't2', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.005, 0]], 'stiffness': 3e6, 'reel': -1e-3},
    {'name': 't3', 'type': 'tendon', 'body': 'b', 'through': [[0.001, 0.003], [0.002, 0.001], [0.004, 0]],
     'stiffness': 1e6, 'reel': 5e-5})")) {}
};

TEST_F(ObjectiveWithStiffTendons, HasAFreshPreconditionerAsItsInverseHessian) {
  BlockFactor factor = bench.engine.progress().factor;
  factor.widen();
  Preconditioner<Solo, BlockFactor> preconditioner(bench.context, factor);
  ASSERT_TRUE(preconditioner.refresh(evaluate_at(x), false, 0, nullptr).is_done());
  ASSERT_EQ(bench.state.record.convexity_level, 0);

  Random random(6);
  Vectors forces = shaken(Vectors(x.size()), random, 1);
  restrict_to_anchors(Solo{}, model, forces);
  Vectors motion = forces;
  preconditioner.apply(x, motion);
  const Vectors recovered = response_to(motion);
  for (int i = 0; i < x.size(); ++i) {
    EXPECT_LT(is_free(i) ? norm(recovered[i] - forces[i]) : norm(motion[i]), 1e-6) << i;
  }
}

}  // namespace
}  // namespace pliant::core
