// Resting, sliding, impact and pushing: against the ground, between bodies, and of a body with itself.

#include <algorithm>

#include "validation/meshes.hpp"

namespace pliant::validation {
namespace {

constexpr double node_reach = 1.5 * pixel;

/// A block of 8 × 8 pixels settles on a level surface, and then gravity tilts. Drag gives it a terminal speed.
struct Slope {
  static constexpr double dt = 1e-3;
  static constexpr double damping = 200;

  /// `surface` is "ground", or the kind of contact with a kinematic slab.
  Slope(const std::string& surface, const std::string& kind, double friction, double degrees) {
    const double gap = surface == "node" ? node_reach : 0.9 * dhat;
    const std::string slider = block("block", kind, 8, 8, {-20 * pixel, 4 * pixel + gap});
    const std::string keys =
        surface == "ground"
            ? fill_in(R"("bodies": [$], "colliders": [{"name": "ground", "shape": "ground", "height": 0, "mu": $}])",
                      {slider, friction})
            : fill_in(R"("bodies": [$, $], "contact": {"bodies": "$", "body_friction": $})",
                      {slider, block("slab", "kinematic", 60, 6, {0, -3 * pixel}), surface, friction});
    Simulation simulation(
        classic_scene(R"("dt": $, "damping": $, $, "probes": [{"name": "at", "type": "position", "body": "block"}])",
                      {dt, damping, keys}));
    const Vector gravity = g * direction((degrees - 90) * degree);
    simulation.set_gravity({0, gravity.y()});
    advance(simulation, 150);
    resting_gap = simulation.positions("block").col(1).minCoeff() / pixel;

    const double drag = (1 - std::exp(-damping * dt)) / dt;
    const double grip = -friction * gravity.y();
    const double terminal = gravity.x() > grip ? (gravity.x() - grip) / drag : gravity.x() / (grip / epsv + drag);
    simulation.set_gravity(gravity);
    advance(simulation, 100);
    for (double& speed : speeds) {
      const double start = vector(simulation, "at").x();
      advance(simulation, 50);
      speed = (vector(simulation, "at").x() - start) / (50 * dt * terminal);
    }
  }

  [[nodiscard]] double speed() const { return speeds.mean(); }

  double resting_gap;                  ///< in pixels
  Eigen::Matrix<double, 6, 1> speeds;  ///< over each 50 steps, as a fraction of the closed form
};

TEST(Friction, ABlockOnTheGroundSlidesOrCreepsAtTheClosedFormSpeed) {
  for (const std::string kind : {"rigid", "soft"}) {
    EXPECT_LT(record_error("ground_slide_" + kind, Slope("ground", kind, 0.3, 30).speed() - 1), 5e-5) << kind;
    EXPECT_LT(record_error("ground_creep_" + kind, Slope("ground", kind, 0.6, 15).speed() - 1), 3e-6) << kind;
  }
}

TEST(Friction, ABlockOnABodySlidesSteadilyAtTheClosedFormSpeed) {
  double slowest = 1;
  double fastest = 1;
  for (const std::string kind : {"rigid", "soft"}) {
    for (const auto& [tenths, degrees] : {std::pair{0, 40}, {3, 30}, {5, 40}}) {
      const Slope slope("ipc", kind, tenths / 10.0, degrees);
      const std::string name = fill_in("ipc_slide_$_$", {kind, tenths});
      EXPECT_NEAR(record(name, slope.speed(), 4), 1, 5e-5) << name;
      slowest = std::min(slowest, slope.speeds.minCoeff());
      fastest = std::max(fastest, slope.speeds.maxCoeff());
    }
  }
  EXPECT_NEAR(record("ipc_slowest", slowest, 3), 1, 5e-4);
  EXPECT_NEAR(record("ipc_fastest", fastest, 3), 1, 5e-4);
}

TEST(Friction, ABlockOnABodyCreepsAtTheClosedFormSpeed) {
  for (const std::string kind : {"rigid", "soft"}) {
    const Slope slope("ipc", kind, 0.5, 15);
    EXPECT_NEAR(record("ipc_creep_" + kind, slope.speed(), 4), 1, 3.5e-4) << kind;
    EXPECT_NEAR(record("ipc_gap_" + kind, slope.resting_gap, 2), 0.12, 0.005) << kind;
  }
}

// Its surfaces are rows of discs, so it has no closed form: it can only be slower than on a flat surface.
TEST(Friction, NodeContactHoldsABlockFurtherOffAndSlowsIt) {
  const Slope smooth("node", "rigid", 0, 40);
  EXPECT_NEAR(record("node_gap", smooth.resting_gap, 2), 1.5, 0.09);
  EXPECT_NEAR(record("node_slide_smooth", smooth.speed(), 2), 0.89, 0.11);
  double slowest = 1;
  double fastest = 0;
  for (const std::string kind : {"rigid", "soft"}) {
    for (const auto& [tenths, degrees] : {std::pair{3, 30}, {5, 40}}) {
      const Slope slope("node", kind, tenths / 10.0, degrees);
      record(fill_in("node_slide_$_$", {kind, tenths}), slope.speed(), 2);
      slowest = std::min(slowest, slope.speeds.minCoeff());
      fastest = std::max(fastest, slope.speeds.maxCoeff());
    }
  }
  EXPECT_GT(record("node_slowest", slowest, 2), 0);
  EXPECT_LT(record("node_fastest", fastest, 2), 1);
  // Below the angle of friction it only creeps, slower than epsv.
  const Slope held("node", "rigid", 0.5, 15);
  EXPECT_LT(std::abs(record("node_creep", held.speed(), 2)), 0.5 / std::tan(15 * degree));
}

/// A kinematic block of `columns` × 2 pixels that a hold moves over a kinematic slab, whose top is at y = 0.
Scene block_over_slab(const std::string& contact, int columns, const Vector& underside) {
  return classic_scene(R"(
    "contact": {"bodies": "$"}, "bodies": [$, $], "actuators": [{"name": "drive", "type": "hold", "body": "block"}],
    "probes": [{"name": "force", "type": "contact_force", "body": "block"}])",
                       {contact, block("block", "kinematic", columns, 2, underside + Vector(0, pixel)),
                        block("slab", "kinematic", 40, 2, {0, -pixel})});
}

/// The range of the contact energy in percent of its mean, while a block slides two pixels at a fixed gap. The energy
/// is the work done against the contact force since it came within reach.
double energy_ripple(const std::string& contact, double reach, double gap) {
  Simulation simulation(block_over_slab(contact, 24, {0, reach}));
  double energy = 0;
  Vector place(0, 0);
  const auto move_by = [&](const Vector& step) {
    const Vector force_before = vector(simulation, "force");
    place += step;
    simulation.command("drive", "translation", place);
    advance(simulation);
    energy -= step.dot(force_before + vector(simulation, "force")) / 2;
    return energy;
  };
  for (int k = 0; k < 50; ++k) move_by({0, (gap - reach) / 50});
  Eigen::VectorXd energies(400);
  for (double& value : energies) value = move_by({2 * pixel / 400, 0});
  return 100 * (energies.maxCoeff() - energies.minCoeff()) / energies.mean();
}

TEST(Barrier, SlidingAlongAFlatFaceBarelyChangesTheEnergy) {
  // Fifty nodes carry the contact, and one of them passes the block's end.
  EXPECT_NEAR(record("ipc_ripple", energy_ripple("ipc", dhat, dhat / 2), 1), 100 / 49.0, 0.05);
  EXPECT_NEAR(record("node_ripple", energy_ripple("node", node_reach, 1.2 * pixel), 0), 12, 0.5);
}

/// The force on a block of 4 pixels, which is moved along +x to this place within one step, far faster than it sticks.
Vector sliding_force(const std::string& contact, const Vector& place, double block_friction, double slab_friction) {
  const Vector slip(0.02 * pixel, 0);
  Scene scene = block_over_slab(contact, 4, place - slip);
  scene.set("bodies[0].mu", block_friction);
  scene.set("bodies[1].mu", slab_friction);
  Simulation simulation(scene);
  simulation.command("drive", "translation", slip);
  advance(simulation);
  return vector(simulation, "force");
}

TEST(Barrier, PushesOnEachFacingNodeAndRubsWithTheHarmonicMeanOfTheFrictions) {
  // Five nodes of the block face the slab, and four of the slab face the block.
  const Vector place(pixel / 2, 0.6 * dhat);
  const double push = 9 * body_kappa * barrier_force(place.y());
  EXPECT_TRUE(is_close(sliding_force("ipc", place, 0.2, 0.6), {-0.3 * push, push}, 1e-9));
  EXPECT_TRUE(is_close(sliding_force("ipc", place, 0, 0.6), {0, push}, 1e-9));
  EXPECT_EQ(sliding_force("off", place, 0.2, 0.6).norm(), 0);
}

TEST(Barrier, NodeContactIsASpringBetweenNearNodes) {
  const Vector place(0, 1.2 * pixel);
  const double push = 5 * 0.2 * young * (node_reach - place.y());
  EXPECT_TRUE(is_close(sliding_force("node", place, 0.2, 0.6), {-0.3 * push, push}, 1e-9));
}

TEST(Barrier, TakesItsScalesFromTheScene) {
  const double reach = pixel / 4;
  const Simulation simulation =
      run(classic_scene(R"(
    "dt": "1 ms", "duration": "1 ms", "bodies": [$, $],
    "contact": {"dhat": $, "kappa": 700, "body_kappa": 3000, "epsv": 0.1, "body_friction": 0.3},
    "colliders": [{"name": "roof", "shape": "plane", "normal": [0, -1], "origin": [0, $], "mu": 0.8}],
    "actuators": [{"name": "drive", "type": "hold", "body": "block", "translation": ["0.04 * t", 0]}],
    "probes": [{"name": "force", "type": "contact_force", "body": "block"}])",
                        {block("block", "kinematic", 4, 2, {pixel / 2, pixel + reach / 2}),
                         block("slab", "kinematic", 10, 2, {0, -pixel}), reach, 2 * pixel + reach}));
  const double from_roof = 5 * 700 * barrier_force(reach / 2, reach);
  const double from_slab = 9 * 3000 * barrier_force(reach / 2, reach);
  const double drag = (0.8 * from_roof + 0.3 * from_slab) * 0.04 / 0.1;
  EXPECT_TRUE(is_close(vector(simulation, "force"), {-drag, from_slab - from_roof}, 1e-9));
}

TEST(Barrier, ActsBetweenTheJawsOfOneBody) {
  const Simulation simulation =
      run(classic_scene(R"(
    "duration": "2 ms",
    "bodies": [{"name": "jaws", "material": "silicone",
                "pixels": {"rows": ["##########", "#.........", "##########"], "size": [$, $], "center": [$, 0]}}],
    "actuators": [{"name": "lower", "type": "hold", "body": "jaws", "nodes": {"box": [[0, -1], [1, 0]]}},
                  {"name": "upper", "type": "hold", "body": "jaws", "nodes": {"box": [[0, 0], [1, 1]]},
                   "translation": [0, $]}],
    "probes": [{"name": "bite", "type": "contact_force", "body": "jaws", "nodes": {"box": [[$, 0], [$, 1]]}}])",
                        {10 * pixel, 3 * pixel, 5 * pixel, dhat / 2 - pixel, 6 * pixel, 8 * pixel}));
  // Each of three nodes is pushed by the other jaw's face, and pushes the node opposite.
  EXPECT_TRUE(is_close(vector(simulation, "bite"), {0, 6 * body_kappa * barrier_force(dhat / 2)}, 1e-9));
}

/// Bodies that have come to rest on a plane through the origin, with gravity against its normal.
Simulation settle_on_plane(const std::string& bodies, const Vector& normal = {0, 1}) {
  return run(classic_scene(R"(
    "gravity": $, "dt": "10 ms", "duration": 0.4, "damping": 60, "contact": {"body_friction": 0.6}, "bodies": [$],
    "colliders": [{"name": "plane", "shape": "plane", "normal": $, "origin": [0, 0], "mu": 0.6}],
    "probes": [{"name": "load", "type": "collider_force"}, {"name": "gap", "type": "min_gap"}])",
                           {Vector(-g * normal), bodies, normal}));
}

TEST(Resting, TheGroundCarriesABlocksWeightAtTheBarriersGap) {
  const double weight = block_mass(16, 12) * g;
  const double gap = root_of([&](double d) { return 17 * collider_kappa * barrier_force(d) - weight; }, dhat / 2, dhat);
  for (const std::string kind : {"rigid", "soft"}) {
    const Simulation simulation = settle_on_plane(block("block", kind, 16, 12, {0, 6 * pixel + 0.9 * dhat}));
    EXPECT_LT(record_error("resting_" + kind, vector(simulation, "load").y() / weight + 1), rounding) << kind;
    EXPECT_NEAR((dhat - number(simulation, "gap")) / (dhat - gap), 1, kind == "rigid" ? 1e-6 : 0.01) << kind;
  }
}

TEST(Resting, TheGroundCarriesTwoStackedBlocks) {
  const Simulation simulation = settle_on_plane(block("lower", "soft", 16, 12, {0, 6 * pixel + 0.9 * dhat}) + "," +
                                                block("upper", "soft", 16, 12, {0, 18.5 * pixel + 0.9 * dhat}));
  const double weight = block_mass(16, 12) * g;
  EXPECT_LT(record_error("stack_weight", vector(simulation, "load").y() / (2 * weight) + 1), 1e-6);
  const double gap = simulation.positions("upper").col(1).minCoeff() - simulation.positions("lower").col(1).maxCoeff();
  EXPECT_NEAR(record("stack_gap", gap / dhat, 2), 0.99, 0.005);
}

TEST(Resting, ATurnedPlaneCarriesATurnedBlock) {
  const Vector normal = direction(120 * degree);
  const std::string mesh = mapped_mesh(
      8, 8, false, [](int i, int j) -> Vector { return rotation(30 * degree) * Vector(i, j + 0.5) * pixel; });
  const Simulation simulation =
      settle_on_plane(fill_in(R"({"name": "block", "material": "silicone", "mesh": $})", {mesh}), normal);
  EXPECT_NEAR(record("turned_plane", -vector(simulation, "load").dot(normal) / (block_mass(8, 8) * g), 6), 1, 5e-7);
}

TEST(Resting, APixelSlabCarriesAMeshBlock) {
  const Simulation simulation = settle_on_plane(fill_in(R"($, {"name": "block", "material": "silicone", "mesh": $})",
                                                        {block("slab", "soft", 16, 4, {0, 2 * pixel + 0.9 * dhat}),
                                                         jittered_mesh(8, 8, pixel, {-4 * pixel, 4.6 * pixel})}));
  const double weight = (block_mass(16, 4) + block_mass(8, 8)) * g;
  EXPECT_NEAR(record("mesh_on_pixels", -vector(simulation, "load").y() / weight, 6), 1, 5e-7);
}

/// Whether a node of one body lies in a triangle of another.
bool intrudes(const Simulation& simulation, const Layout::Body& guest, const Layout::Body& host) {
  const Points nodes = simulation.positions(guest.name);
  const Points corners = simulation.positions(host.name);
  const Matrix left = rotation(pi / 2);
  for (int i = 0; i < nodes.rows(); ++i) {
    const auto is_left_of = [&](int a, int b) {
      const Vector edge = corners.row(b) - corners.row(a);
      return (left * edge).dot(nodes.row(i) - corners.row(a)) >= 0;
    };
    for (const auto& [a, b, c] : host.triangles) {
      if (is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a)) return true;
    }
  }
  return false;
}

/// Throws a rigid block at another of the same size, checking at each step that they are apart. Returns the change of
/// their momentum, as a fraction of it.
double throw_at(const std::string& kind, const Vector& place, const Vector& pixels_per_step, int steps) {
  const double dt = 0.25e-3;
  Simulation simulation(
      classic_scene(R"(
    "dt": $, "bodies": [$, $],
    "probes": [{"name": "thrown", "type": "velocity", "body": "thrown"},
               {"name": "target", "type": "velocity", "body": "target"}])",
                    {dt, block("thrown", "rigid", 8, 8, {0, 0}), block("target", kind, 8, 8, place * pixel)}));
  const Vector velocity = pixels_per_step * pixel / dt;
  simulation.set_pose("thrown", {.velocity = velocity});
  const std::vector<Layout::Body>& bodies = simulation.layout().bodies;
  for (int step = 0; step < steps; ++step) {
    advance(simulation);
    EXPECT_FALSE(intrudes(simulation, bodies[0], bodies[1]) || intrudes(simulation, bodies[1], bodies[0])) << kind;
  }
  EXPECT_LT(vector(simulation, "thrown").dot(velocity), 0.75 * velocity.squaredNorm()) << "it missed the " << kind;
  return (vector(simulation, "thrown") + vector(simulation, "target") - velocity).norm() / velocity.norm();
}

TEST(Impact, ConservesMomentum) {
  EXPECT_LT(record_error("impact_slow", throw_at("soft", {13, 0}, {0.15, 0}, 80)), 1e-6);
  EXPECT_LT(record_error("impact_half_pixel", throw_at("soft", {13, 0.8}, {0.5, 0}, 40)), 4e-5);
}

TEST(Impact, NothingPassesThroughAtFivePixelsAStep) {
  double worst = 0;
  for (const std::string kind : {"soft", "rigid", "kinematic"}) {
    const double head_on = throw_at(kind, {13, 0.8}, {5, 0}, 12);
    const double corner_to_corner = throw_at(kind, {10, -10}, 5 * direction(-pi / 4), 12);
    if (kind != "kinematic") worst = std::max({worst, head_on, corner_to_corner});
  }
  EXPECT_LT(record_error("impact_fast", worst), 4e-5);
}

constexpr double stroke = 45 * pixel;

/// A kinematic pusher advances on a soft block at 1.5 pixels a step.
Simulation push_towards_wall(double wall, const std::string& kind = "soft") {
  return run(classic_scene(R"(
    "dt": "1 ms", "duration": "30 ms", "damping": 20, "contact": {"body_friction": 0.3}, "bodies": [$, $, $],
    "actuators": [{"name": "drive", "type": "hold", "body": "pusher", "translation": ["$ * t / 30 ms", 0]}],
    "probes": [{"name": "lag", "type": "lag", "actuator": "drive"}, {"name": "gap", "type": "min_gap"},
               {"name": "push", "type": "reaction", "actuator": "drive"},
               {"name": "on_wall", "type": "contact_force", "body": "wall"}])",
                           {block("pusher", "kinematic", 4, 12, {0, 0}), block("block", kind, 8, 8, {8 * pixel, 0}),
                            block("wall", "kinematic", 4, 12, {wall, 0}), stroke}));
}

TEST(Pushing, ADrivenBodyPushesAFreeOneWithoutLag) {
  const Simulation simulation = push_towards_wall(200 * pixel);
  EXPECT_EQ(record_error("push_lag", number(simulation, "lag")), 0);
  EXPECT_NEAR(simulation.positions("pusher").col(0).maxCoeff(), 2 * pixel + stroke, 1e-15);
  EXPECT_GT(simulation.positions("block").col(0).minCoeff(), 2 * pixel + stroke);
}

TEST(Pushing, ARigidBodyAgainstAWallStallsADrive) {
  const Simulation simulation = push_towards_wall(17 * pixel, "rigid");
  const double face = simulation.positions("pusher").col(0).maxCoeff();
  EXPECT_NEAR(number(simulation, "lag"), 2 * pixel + stroke - face, 1e-12);
  EXPECT_GT(simulation.positions("block").col(0).minCoeff(), face);
  EXPECT_LT(simulation.positions("block").col(0).maxCoeff(), 15 * pixel);
  EXPECT_NEAR(face, 7 * pixel, 0.01 * 8 * pixel);
  EXPECT_TRUE(is_close(vector(simulation, "push"), vector(simulation, "on_wall"), 1e-4));
}

}  // namespace
}  // namespace pliant::validation
