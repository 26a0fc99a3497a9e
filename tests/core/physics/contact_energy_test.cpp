// Each contact's value, gradient and Hessian agree.

#include "core/physics/bench.hpp"
#include "terms/still_step.hpp"

namespace pliant::core {
namespace {

TEST(Energy, ScalarLawsHaveTheirValuesAndDerivatives) {
  const auto expect_law = [](const auto& law, double at, double value) {
    const double step = 1e-6;
    EXPECT_NEAR(law(at).value, value, 1e-14) << at;
    EXPECT_NEAR(law(at).slope, (law(at + step).value - law(at - step).value) / (2 * step), 1e-6) << at;
    EXPECT_NEAR(law(at).curvature, (law(at + step).slope - law(at - step).slope) / (2 * step), 1e-6) << at;
  };
  for (const double d : {0.1, 0.7, 1.9}) {
    expect_law([](double gap) { return log_barrier(gap, 2.0); }, d, -square(d - 2) * log(d / 2));
    expect_law([](double gap) { return reciprocal_barrier(gap + 1, 3.0); }, d, (2 - d) * square(2 - d) / (d + 1));
    for (const double u : {-d, d}) {
      expect_law([](double slip) { return smoothed_slip(slip, 0.5); }, u, d < 0.5 ? u * u : d - 0.25);
    }
  }
}

/// The barrier and then the friction of a pair, which must be in contact at `at`.
void expect_consistent_contact(const Model& model, const Pair& pair, const Vectors& at) {
  const SurfaceIndex surface(model);
  const StillStep still(model, surface, at);
  const NeighbourList near{Array<Pair>(1, pair), 1, pair.kind == PairKind::node ? 0 : 1};
  const auto step_of = [&](Iterate& iterate) {
    iterate.fit(near);
    return Step{model,
                surface,
                still.step.commands,
                still.step.inputs,
                still.step.scratch,
                near,
                at,
                at,
                still.step.internal,
                iterate.positions,
                iterate.displacement,
                find_active_set(Solo{}, model, near, iterate)};
  };
  const auto repulsion = [&](const Vectors& x, DenseSink& sink) {
    Iterate iterate{x};
    const Step step = step_of(iterate);
    sink.add_term(BarrierContact{}, step);
    sink.add_term(NodeContact{}, step);
  };
  expect_consistent(repulsion, at);

  Iterate touching{at};
  for (const Contact& contact : step_of(touching).active.contacts) {
    ASSERT_EQ(contact.sliding_force == 0, pair.kind == PairKind::guard);
    if (pair.kind == PairKind::guard) return;
    const auto friction = [&](const Vectors& displacement, DenseSink& sink) {
      Iterate iterate{at, displacement};
      const Step step = step_of(iterate);
      iterate.contacts[0].lever = {};  // which the Hessian leaves out
      sink.add_term(Friction{}, step);
    };
    for (const double slip : {0.4, -0.4}) {
      Vectors displacement(at.size());
      displacement[pair.point] = (slip * contact.sticking_slip(still.step.sliding())) * contact.tangent;
      expect_consistent(friction, displacement);
    }
  }
}

TEST(Energy, CollidersOfEveryShapeFromEverySide) {
  for (const std::string shape :
       {"'shape': 'disc', 'radius': 0.002", "'shape': 'ellipse', 'rx': 0.003, 'ry': 0.001",
        "'shape': 'box', 'rx': 0.002, 'ry': 0.001, 'corner_radius': 0.0008",
        "'shape': 'triangle', 'radius': 0.002, 'corner_radius': 0.001", "'shape': 'plane', 'normal': [1, 2]"}) {
    const std::string place = shape.find("plane") == std::string::npos ? "'center'" : "'origin'";
    const Model model = compile(block("'contact': {'dhat': 1.25e-4}, 'colliders': [{'name': 'c', " + shape + ", " +
                                          place + ": [-0.005, 0]}]",
                                      "'pixels': {'grid': [1, 1], 'size': [0.001, 0.001]}"))
                            .model;
    const Collider& collider = model.colliders[0];
    for (int k = 0; k < 24; ++k) {
      SCOPED_TRACE(shape + " at " + std::to_string(k));
      Vec2 p = rotation(0.1 + k * pi / 12) * Vec2{3.5 * mm, 0};
      for (int round = 0; round < 20; ++round) {
        const LevelSet<double> level = level_of(collider.shape, p);
        p -= ((level.distance - 0.4 * model.contact.dhat) / squared_norm(level.gradient)) * level.gradient;
      }
      Vectors x = model.points.rest;
      x[0] = x[collider.point] + p;
      expect_consistent_contact(model, {PairKind::collider, 0, collider.point, collider.point}, x);
    }
  }
}

TEST(Energy, CornersOfCollidersAgainstEdgesAndVertices) {
  for (const std::string shape : {"'shape': 'disc', 'radius': 0.002", "'shape': 'ellipse', 'rx': 0.003, 'ry': 0.001",
                                  "'shape': 'box', 'rx': 0.002, 'ry': 0.001", "'shape': 'triangle', 'radius': 0.002"}) {
    SCOPED_TRACE(shape);
    const Model model = compile(block("'contact': {'dhat': 1.25e-4}, 'colliders': [{'name': 'c', " + shape +
                                      ", 'center': [-0.005, 0]}]"))
                            .model;
    const int centre = model.colliders[0].point;
    const Tip<double> tip = corner_of(model.colliders[0].shape, 0);
    Vectors x = model.points.rest;
    for (int i = 0; i < x.size(); ++i) x[i] = rotation(0.3) * x[i];
    const Vec2 span = tip.squashed(x[5] - x[0]);
    const Vec2 outward = perpendicular(span) / -norm(span);
    const auto expect_at = [&](PairKind kind, double along, const Vec2& direction) {
      const Vec2 offset = along * span + (tip.radius + 0.4 * model.contact.dhat) * direction;
      x[centre] = x[0] + Vec2{offset.x, offset.y / tip.squash} - tip.offset;
      expect_consistent_contact(model, {kind, centre, 0, 5, 0}, x);
    };
    expect_at(PairKind::edge, 0.3, outward);
    expect_at(PairKind::vertex, 0, rotation(-0.4) * outward);
  }
}

TEST(Energy, ContactsBetweenNodesAndEdges) {
  const Model model = compile(block("'contact': {'body_friction': 0.5, 'dhat': 1.25e-4}")).model;
  const double dhat = model.contact.dhat;
  const auto expect_at = [&](const Pair& pair, const Vec2& place) {
    SCOPED_TRACE(testing::Message() << static_cast<int>(pair.kind) << " at " << place.x << ", " << place.y);
    Vectors x = model.points.rest;
    x[pair.point] = place;
    for (int i = 0; i < x.size(); ++i) x[i] = rotation(0.7) * x[i];
    expect_consistent_contact(model, pair, x);
  };
  // Node 0 is the corner at the origin, and 5 and 10 follow it along the bottom. Node 44 is the opposite corner.
  expect_at({PairKind::edge, 44, 0, 5}, {0.3 * mm, -0.4 * dhat});
  expect_at({PairKind::edge, 44, 0, 5}, {0.9 * mm, 0.7 * dhat});
  expect_at({PairKind::vertex, 44, 0, 5}, {-0.3 * dhat, -0.4 * dhat});
  expect_at({PairKind::vertex, 44, 0, 5}, {0.3 * dhat, 0.4 * dhat});  // within the corner, where it counts −1 times
  expect_at({PairKind::guard, 10, 0, 5}, {0.6 * mm, -0.07 * dhat});
  expect_at({PairKind::guard, 10, 0, 5}, {-0.05 * dhat, -0.05 * dhat});
  expect_at({PairKind::guard, 10, 0, 5}, {mm + 0.05 * dhat, -0.05 * dhat});
  expect_at({PairKind::node, 44, 0, 0}, {-0.5 * mm, -0.6 * mm});
}

}  // namespace
}  // namespace pliant::core
