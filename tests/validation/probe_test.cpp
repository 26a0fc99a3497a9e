// Probes and fields, in states whose every node is known. The probes of actuators are tested beside those.

#include "validation/closed_forms.hpp"

namespace pliant::validation {
namespace {

/// Takes one step that carries every node of the first body, which "drive" holds, to where `motion` says.
void impose(Simulation& simulation, const std::function<Vector(const Vector&)>& motion) {
  Points targets = rest_positions(simulation, simulation.layout().bodies[0].name);
  for (int i = 0; i < targets.rows(); ++i) targets.row(i) = motion(targets.row(i));
  simulation.set_targets("drive", targets);
  advance(simulation);
}

/// Two pixels of 1 mm side by side from the origin, the right one three times as dense.
Simulation two_densities(const std::string& probes) {
  Scene scene = classic_scene(R"(
    "dt": 0.1, "probes": [$], "actuators": [{"name": "drive", "type": "hold", "body": "body"}],
    "bodies": [{"name": "body", "material": "silicone", "regions": [{"elements": {"paint": "H"}, "material": "heavy"}],
                "pixels": {"rows": ["#H"], "size": ["2 mm", "1 mm"], "center": ["1 mm", "0.5 mm"]}}])",
                              {probes});
  scene.set("materials.heavy.density", 3 * density);
  return Simulation(scene);
}

TEST(Probes, PositionDisplacementAndVelocityAreMeansByMass) {
  for (const auto& [nodes, centre] : {std::pair{"", Vector(1.25 * mm, 0.5 * mm)},
                                      {R"("nodes": {"side": "right"})", Vector(2 * mm, 0.5 * mm)},
                                      {R"("nodes": {"near": [0, "0.9 mm"]})", Vector(0, 1 * mm)}}) {
    std::string probes;
    for (const char* type : {"position", "displacement", "velocity"}) {
      probes += fill_in(R"({"name": "$", "type": "$", "body": "body", $},)", {type, type, nodes});
    }
    Simulation simulation = two_densities(probes);
    const auto motion = [](const Vector& rest) -> Vector {
      return rotation(0.3) * stretches(1.2, 0.9) * rest + Vector(1 * mm, 2 * mm);
    };
    impose(simulation, motion);
    EXPECT_TRUE(is_close(vector(simulation, "position"), motion(centre), 1e-12)) << nodes;
    EXPECT_TRUE(is_close(vector(simulation, "displacement"), motion(centre) - centre, 1e-12)) << nodes;
    EXPECT_TRUE(is_close(vector(simulation, "velocity"), (motion(centre) - centre) / 0.1, 1e-12)) << nodes;
  }
}

TEST(Probes, AngleIsTheBestFitRotationOfItsNodes) {
  Simulation simulation = two_densities(R"(
    {"name": "whole", "type": "angle", "body": "body"},
    {"name": "top", "type": "angle", "body": "body", "nodes": {"side": "top"}},
    {"name": "left", "type": "angle", "body": "body", "nodes": {"side": "left"}})");
  impose(simulation, [](const Vector& rest) { return Vector(rest.x() + 0.5 * rest.y(), rest.y()); });
  EXPECT_NEAR(number(simulation, "top"), 0, 1e-12);
  EXPECT_NEAR(number(simulation, "left"), -std::atan(0.5), 1e-12);
  // The nodes' second moments about the centre of mass, per unit mass, in mm².
  const double xx = 2 - 1.25 * 1.25;
  const double yy = 0.25;
  EXPECT_NEAR(number(simulation, "whole"), std::atan2(-0.5 * yy, xx + yy), 1e-12);
}

/// Von Mises' measure of a tensor with these principal values.
double von_mises(const Vector& in_plane, double out_of_plane) {
  return std::hypot(in_plane[0] - in_plane[1], in_plane[0] - out_of_plane, in_plane[1] - out_of_plane) / std::sqrt(2);
}

double larger_in_size(const Vector& values) {
  return std::abs(values[0]) > std::abs(values[1]) ? values[0] : values[1];
}

TEST(Fields, AreThoseOfThePrincipalStretchesInAUniformDeformation) {
  for (const Vector& principal : {Vector(1.3, 1), Vector(0.7, 1.1), Vector(1.25, 0.8), Vector(0.9, 0.9)}) {
    SCOPED_TRACE(Json(principal).text);
    Simulation simulation = two_densities(R"({"name": "stress", "type": "max_stress", "body": "body"},
                                             {"name": "strain", "type": "max_strain", "body": "body"})");
    const Matrix deformation = rotation(0.9) * stretches(principal[0], principal[1]) * rotation(-0.4);
    impose(simulation, [&](const Vector& rest) -> Vector { return deformation * rest; });

    const double area = principal.prod();
    const Vector strains = (principal.array().square() - 1) / 2;
    const double out_of_plane = lame_lambda * std::log(area) / area;
    const Vector stresses = 2 * lame_mu * strains.array() / area + out_of_plane;
    const auto expect_field = [&](Field field, double value) {
      EXPECT_LT((simulation.field("body", field).array() / value - 1).abs().maxCoeff(), 1e-10) << value;
    };
    expect_field(Field::stress, von_mises(stresses, out_of_plane));
    expect_field(Field::strain, von_mises(strains, 0) * 2 / 3);
    expect_field(Field::signed_stress, larger_in_size(stresses));
    expect_field(Field::signed_strain, larger_in_size(strains));
    EXPECT_NEAR(number(simulation, "stress") / von_mises(stresses, out_of_plane), 1, 1e-10);
    EXPECT_NEAR(number(simulation, "strain") / von_mises(strains, 0), 2.0 / 3, 1e-10);
  }
}

TEST(Fields, TheirProbesTakeTheLargestElement) {
  Simulation simulation = two_densities(R"({"name": "stress", "type": "max_stress", "body": "body"},
                                           {"name": "strain", "type": "max_strain", "body": "body"})");
  impose(simulation,
         [](const Vector& rest) { return Vector(std::max(rest.x(), 1.5 * rest.x() - 0.5 * mm), rest.y()); });
  const double strain = (1.5 * 1.5 - 1) / 2;
  EXPECT_LT((simulation.field("body", Field::signed_strain) - Eigen::Vector4d(0, 0, strain, strain)).norm(), 1e-12);
  EXPECT_NEAR(number(simulation, "strain"), strain * 2 / 3, 1e-12);
  EXPECT_NEAR(number(simulation, "stress") / (2 * lame_mu * strain / 1.5), 1, 1e-12);
}

constexpr double floor_gap = 0.5 * dhat;
constexpr double wall_gap = 0.75 * dhat;
constexpr double lid_gap = 0.6 * dhat;

/// A kinematic slider of 8 × 4 pixels has just moved along +x: over a floor, towards a wall, and under a lid of 4 × 2.
Eigen::VectorXd read_slider(const std::string& probe) {
  const double slip = 0.02 * pixel;
  return run(classic_scene(R"(
    "duration": "2 ms", "contact": {"body_friction": 0.3}, "bodies": [$, $],
    "colliders": [{"name": "floor", "shape": "ground", "height": $},
                  {"name": "wall", "shape": "plane", "normal": [-1, 0], "origin": [$, 0], "mu": 0.9}],
    "actuators": [{"name": "drive", "type": "hold", "body": "slider", "translation": [$, 0]}],
    "probes": [{"name": "probe", $}])",
                           {block("slider", "kinematic", 8, 4, {-slip, 0}),
                            block("lid", "kinematic", 4, 2, {pixel / 2, 3 * pixel + lid_gap}), -2 * pixel - floor_gap,
                            4 * pixel + wall_gap, slip, probe}))
      .probe("probe");
}

TEST(Probes, ContactForcesSplitByPartByPartnerAndByNodes) {
  // Nine nodes face the floor and five the wall; the slider and the lid face each other with four and five.
  const Vector floor = 9 * collider_kappa * barrier_force(floor_gap) * Vector(-0.5, 1);
  const Vector wall = 5 * collider_kappa * barrier_force(wall_gap) * Vector(-1, 0);
  const Vector lid = 9 * body_kappa * barrier_force(lid_gap) * Vector(-0.3, -1);
  const auto expect_force = [](const std::string& keys, const Vector& force) {
    EXPECT_TRUE(is_close(read_slider(R"("type": "contact_force", "body": "slider", )" + keys), force, 1e-9)) << keys;
  };
  expect_force("", floor + wall + lid);
  expect_force(R"("with": "floor")", floor);
  expect_force(R"("with": "wall")", wall);
  expect_force(R"("with": "colliders")", floor + wall);
  expect_force(R"("with": "lid")", lid);
  expect_force(R"("with": "bodies")", lid);
  expect_force(R"("part": "normal")", wall + Vector(0, floor.y() + lid.y()));
  expect_force(R"("part": "friction")", {floor.x() + lid.x(), 0});
  expect_force(R"("part": "friction", "with": "lid")", {lid.x(), 0});
  expect_force(R"("nodes": {"side": "top"})", lid + wall / 5);
  expect_force(R"("nodes": {"side": "right"})", wall + floor / 9);
  expect_force(R"("nodes": {"near": [0, "1 mm"]})", lid * 2 / 9);  // its own term, and half of each of two of the lid's
  expect_force(R"("nodes": {"side": "bottom"}, "part": "normal", "with": "floor")", {0, floor.y()});

  EXPECT_TRUE(is_close(read_slider(R"("type": "contact_force", "body": "lid")"), -lid, 1e-9));
  EXPECT_TRUE(is_close(read_slider(R"("type": "collider_force")"), -floor - wall, 1e-9));
  EXPECT_TRUE(is_close(read_slider(R"("type": "collider_force", "collider": "wall")"), -wall, 1e-9));
}

/// The probe samples each edge 32 times, so each end of a patch may be off by half of that.
constexpr double patch_error = pixel / 32;

TEST(Probes, ContactLengthIsTheBoundaryWithinReach) {
  const auto length = [](const std::string& keys) { return read_slider(R"("type": "contact_length", )" + keys)[0]; };
  const double floor = 8 * pixel + 2 * (dhat - floor_gap);
  const double wall = 4 * pixel + 2 * (dhat - wall_gap);
  const double both = 12 * pixel + (dhat - floor_gap) + (dhat - wall_gap);
  const double lid = 4 * pixel + 2 * std::sqrt(dhat * dhat - lid_gap * lid_gap);
  EXPECT_NEAR(length(R"("body": "slider", "with": "floor")"), floor, patch_error);
  EXPECT_NEAR(length(R"("body": "slider", "with": "wall")"), wall, patch_error);
  EXPECT_NEAR(length(R"("body": "slider", "with": "colliders")"), both, patch_error);
  EXPECT_NEAR(length(R"("body": "slider", "with": "lid")"), lid, patch_error);
  EXPECT_NEAR(length(R"("body": "slider", "with": "bodies")"), lid, patch_error);
  EXPECT_NEAR(length(R"("body": "slider")"), both + lid, 2 * patch_error);
  EXPECT_NEAR(length(R"("body": "lid")"), 4 * pixel + 2 * (dhat - lid_gap), patch_error);
  EXPECT_EQ(length(R"("body": "lid", "with": "colliders")"), 0);
}

TEST(Probes, ContactLengthOnADiscIsAChord) {
  const double radius = 20 * pixel;
  const Simulation simulation =
      run(classic_scene(R"(
    "duration": "2 ms", "bodies": [$], "probes": [{"name": "length", "type": "contact_length", "body": "block"}],
    "colliders": [{"name": "disc", "shape": "disc", "radius": $, "center": [$, $]}])",
                        {block("block", "kinematic", 8, 2, {0, pixel + dhat / 2}), radius, 0.3 * pixel, -radius}));
  const double chord = 2 * std::sqrt(std::pow(radius + dhat, 2) - std::pow(radius + dhat / 2, 2));
  EXPECT_NEAR(number(simulation, "length"), chord, patch_error);
}

TEST(Probes, MinGapIsTheNarrowestOfAll) { EXPECT_NEAR(read_slider(R"("type": "min_gap")")[0], floor_gap, 1e-15); }

TEST(Probes, LagAndGapFollowADriveUpToTheGroundAndBack) {
  const double height = pixel;
  Simulation simulation(classic_scene(R"(
    "colliders": [{"name": "ground", "shape": "ground", "height": 0}], "bodies": [$],
    "actuators": [{"name": "drive", "type": "hold", "body": "block"}],
    "probes": [{"name": "lag", "type": "lag", "actuator": "drive"}, {"name": "gap", "type": "min_gap"}])",
                                      {block("block", "kinematic", 4, 2, {0, pixel + height})}));
  for (const double target : {3 * dhat, 0.5 * dhat, -5 * pixel, 0.4 * dhat, 2 * dhat}) {
    simulation.command("drive", "translation", Vector(0, target - height));
    advance(simulation);
    const double reached = std::max(target, dhat / 4);
    const double allowance = reached == target ? 1e-15 : 0.01 * dhat;
    EXPECT_NEAR(number(simulation, "gap"), std::min(reached, dhat), allowance) << target;
    EXPECT_NEAR(number(simulation, "lag"), reached - target, allowance) << target;
  }
}

}  // namespace
}  // namespace pliant::validation
