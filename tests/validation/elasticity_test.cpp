// Settled shapes, against the theory of elasticity and against an independent solver. Those that Diff_2D_FEM reports
// state its linear triangles.

#include "validation/meshes.hpp"
#include "validation/reference.hpp"

namespace pliant::validation {
namespace {

TEST(Elasticity, EqualPressureInsideAndOutShrinksABodyUniformly) {
  const double pressure = 60e3;
  const double stretch = root_of([&](double s) { return pressure_at(s) - pressure; }, 0.5, 1);
  const std::string rows = rows_where(14, 20, [](int x, int y) {
    return !(x >= 4 && x < 10 && y >= 5 && y < 15) && !(x >= 8 && x < 12 && y >= 2 && y < 4);
  });
  const Simulation simulation = run(static_scene(R"(
    "bodies": [{"name": "body", "material": "silicone",
                "pixels": {"rows": $, "size": ["14 mm", "20 mm"], "center": ["30 mm", "50 mm"]}}],
    "actuators": [{"name": "inside", "type": "pressure", "body": "body", "pressure": $},
                  {"name": "outside", "type": "pressure", "body": "body", "ambient": true, "pressure": $}])",
                                                 {rows, pressure, pressure}));
  const Matrix exact = stretches(stretch, stretch);
  const double strain = (exact * exact - Matrix::Identity()).norm();
  EXPECT_LT(record_error("hydrostatic", shape_error(simulation, "body", exact) / strain), 1e-6);
}

/// The growth of a ring's bore under pressure: its error in percent against Lamé's ring of the same areas.
double lame_error(const std::string& geometry) {
  const double pressure = 1e-3 * young;
  Simulation simulation(static_scene(R"(
    "bodies": [{"name": "ring", "material": "silicone", "order": 1, $}],
    "actuators": [{"name": "air", "type": "pressure", "body": "ring", "pressure": $}],
    "probes": [{"name": "bore", "type": "chamber_area", "actuator": "air"}])",
                                     {geometry, pressure}));
  const double bore = number(simulation, "bore");
  const double wall = simulation.layout().bodies[0].area;
  advance(simulation, 3);
  const double hoop_strain = pressure / (2 * lame_mu) * ((1 - 2 * poisson) * bore + bore + wall) / wall;
  return 100 * ((number(simulation, "bore") - bore) / (2 * hoop_strain * bore) - 1);
}

std::string pixel_ring(int width) {
  const std::string rows = rows_where(width, width, [&](int x, int y) {
    const double radius = std::hypot(x + 0.5 - width / 2.0, y + 0.5 - width / 2.0);
    return radius >= width / 4.0 && radius <= width / 2.0 - 1;
  });
  return fill_in(R"("pixels": {"rows": $, "size": ["48 mm", "48 mm"], "center": [0, 0], "diagonals": "rising"})",
                 {rows});
}

// These errors are those of the mesh, so the limits are Diff_2D_FEM's figures, to their last digit.
TEST(Elasticity, AThickRingSwellsAsLameFound) {
  EXPECT_LT(std::abs(record("lame_48", lame_error(pixel_ring(48)), 2)), 2.25);
  EXPECT_LT(std::abs(record("lame_96", lame_error(pixel_ring(96)), 2)), 1.45);
  const std::string polar = ring_mesh(10, 96, [](int k) { return (12 + 1.1 * k) * mm; });
  EXPECT_LT(std::abs(record("lame_polar", lame_error(R"("mesh": )" + polar), 3)), 0.055);
}

/// The same, for a `shape` with so many elements through its wall, against the true circles.
double lame_error_of_shape(int across) {
  const double pressure = 1e-5 * young;
  const double inner = 12 * mm;
  const double outer = 24 * mm;
  const Simulation simulation = run(static_scene(R"(
    "bodies": [{"name": "ring", "material": "silicone", "order": 1,
                "shape": {"type": "disc", "radius": $, "holes": [{"type": "disc", "radius": $}], "element_size": $}}],
    "actuators": [{"name": "air", "type": "pressure", "body": "ring", "pressure": $}])",
                                                 {outer, inner, (outer - inner) / across, pressure}));
  const Points rest = rest_positions(simulation, "ring");
  const Points positions = simulation.positions("ring");
  const std::vector<int>& bore = simulation.layout().bodies[0].chambers[0].loops[0];
  double growth = 0;
  for (const int node : bore) growth += positions.row(node).norm() - rest.row(node).norm();
  const double exact = pressure * inner / (2 * lame_mu) * ((1 - 2 * poisson) * inner * inner + outer * outer) /
                       (outer * outer - inner * inner);
  return 100 * (growth / static_cast<double>(bore.size()) / exact - 1);
}

TEST(Elasticity, ARingGivenAsAShapeConvergesToLameAtSecondOrder) {
  const double coarse = record("lame_shape_15", lame_error_of_shape(15), 2);
  const double fine = record("lame_shape_30", lame_error_of_shape(30), 2);
  EXPECT_LT(std::abs(fine), 0.2);
  EXPECT_NEAR(coarse / fine, 4, 0.5);
}

/// Of a scene whose first actuator is a clamp, with its rigid elements a thousand times stiffer than the rest.
Reference reference_for(const Simulation& simulation, const Vector& gravity = {0, 0}) {
  const Layout::Body& body = simulation.layout().bodies[0];
  Reference reference(body);
  reference.clamp(simulation.layout().actuators[0].nodes);
  reference.add_material(gravity, [&](int element) { return body.pieces[element] < 0 ? 1 : 1000; });
  return reference;
}

constexpr double bar_length = 60 * mm;
constexpr double bar_gravity = 200;

/// A bar that hangs from its top row of nodes, turned about its centre along with gravity.
Scene hanging_bar(double angle) {
  return static_scene(R"(
    "gravity": $,
    "bodies": [{"name": "bar", "material": "silicone", "order": 1, "pose": {"angle": $},
                "pixels": {"grid": [6, 60], "size": ["6 mm", $], "center": [0, 0], "diagonals": "rising"}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "bar",
                   "nodes": {"indices": [60, 121, 182, 243, 304, 365, 426]}}])",
                      {Vector(-bar_gravity * direction(angle + pi / 2)), angle, bar_length});
}

/// The mean over the foot of an upright bar.
double extension_of(const Simulation& bar) {
  const Points positions = bar.positions("bar");
  double foot = 0;
  for (int node = 0; node < positions.rows(); node += 61) foot += positions(node, 1) / 7;
  return -bar_length / 2 - foot;
}

TEST(Elasticity, ABarStretchesUnderItsOwnWeight) {
  const double strain = density * bar_gravity * bar_length / young;  // at the top, to first order

  // With ν = 0 the clamp restrains nothing, and a stress of r E stretches the bar by r + √(1 + r²).
  Scene scene = hanging_bar(0);
  scene.set("materials.silicone.nu", 0.0);
  const double exact = bar_length * ((strain + std::hypot(1, strain) + std::asinh(strain) / strain) / 2 - 1);
  EXPECT_LT(record_error("hanging_bar_exact", extension_of(run(scene)) / exact - 1), 1e-4);

  // Otherwise the textbook's formula leaves the clamp out, and what is right on this mesh is the reference.
  const Simulation bar = run(hanging_bar(0));
  const double textbook = bar_length * strain / 2 * young / plane_modulus;
  EXPECT_LT(std::abs(record("hanging_bar", 100 * (extension_of(bar) / textbook - 1), 2)), 1);
  EXPECT_LT(record_error("reference_bar", reference_for(bar, {0, -bar_gravity}).error_of(bar.positions("bar"))), 1e-6);
}

TEST(Elasticity, ATurnedBarHangsAsAnUprightOne) {
  const Simulation upright = run(hanging_bar(0));
  const Points turned_back = run(hanging_bar(30 * degree)).positions("bar") * rotation(30 * degree);
  const double difference = (turned_back - upright.positions("bar")).cwiseAbs().maxCoeff();
  EXPECT_LT(record_error("turned_bar", difference / extension_of(upright)), 1.6e-10);
}

constexpr double beam_height = 4 * mm;
constexpr double cable_offset = 1 * mm;
constexpr int beam_aspect = 5;

/// A cantilever that a tendon above its middle loads with a constant moment.
Scene tendon_cantilever(int rows, const std::string& diagonals, double tension, int aspect = beam_aspect) {
  const double length = aspect * beam_height;
  return static_scene(R"(
    "bodies": [{"name": "beam", "material": "silicone", "order": 1,
                "pixels": {"grid": [$, $], "size": [$, $], "center": [$, 0], "diagonals": "$"}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}},
                  {"name": "cable", "type": "tendon", "body": "beam", "through": [[0, $], [$, $]], "eyelets": $,
                   "tension": $}])",
                      {aspect * rows, rows, length, beam_height, length / 2, diagonals, cable_offset, length,
                       cable_offset, aspect * rows + 1, tension});
}

/// Of the circle through three points of the middle line, clear of the ends.
double curvature_of(const Simulation& simulation, int rows, int aspect) {
  const Points positions = simulation.positions("beam");
  const auto middle_at = [&](int tenths) -> Vector {
    return positions.row(aspect * rows * tenths / 10 * (rows + 1) + rows / 2);
  };
  const Vector first = middle_at(5) - middle_at(2);
  const Vector second = middle_at(8) - middle_at(5);
  const double sine = (first.x() * second.y() - first.y() * second.x()) / (first.norm() * second.norm());
  return 2 * sine / (first + second).norm();
}

/// In percent, against beam theory.
double curvature_error(int rows, const std::string& diagonals, double tension) {
  Simulation simulation(tendon_cantilever(rows, diagonals, tension));
  advance(simulation, 3);
  const double theory = tension * cable_offset / (plane_modulus * std::pow(beam_height, 3) / 12);
  return 100 * (curvature_of(simulation, rows, beam_aspect) / theory - 1);
}

TEST(Elasticity, BendingApproachesBeamTheoryAsTheMeshIsRefined) {
  for (const std::string diagonals : {"rising", "alternate"}) {
    for (const auto& [rows, limit] : {std::pair{8, 8.85}, {16, 3.35}, {32, 1.85}}) {
      const std::string name = fill_in("bending_$_$", {diagonals, rows});
      EXPECT_LT(std::abs(record(name, curvature_error(rows, diagonals, 20), 1)), limit) << name;
    }
  }
}

TEST(Elasticity, UnderALightLoadTheErrorOfBendingFallsWithTheSquareOfThePixel) {
  // A heavier tendon also compresses the beam, which beam theory leaves out.
  const double coarse = curvature_error(8, "alternate", 0.1);
  const double fine = curvature_error(16, "alternate", 0.1);
  EXPECT_LT(std::abs(record("bending_limit", fine + (fine - coarse) / 3, 2)), 0.1);
}

TEST(Elasticity, SlenderBeamsBendAlikeWithEachMethodAndPrecision) {
  for (const std::pair<int, int>& grid : {std::pair{8, 5}, {8, 10}, {16, 10}}) {
    const auto curvature_by = [&](const std::string& method, const std::string& precision) {
      Scene scene = tendon_cantilever(grid.first, "rising", 20, grid.second);
      scene.set("contact.bodies", "off");
      scene.set("solver.method", method);
      scene.set("solver.precision", precision);
      Simulation simulation(scene);
      for (int step = 0; step < 2; ++step) simulation.step();
      return curvature_of(simulation, grid.first, grid.second);
    };
    const double expected = curvature_by("newton", "double");
    for (const auto& [method, precision] : {std::pair{"auto", "single"}, {"pncg", "single"}, {"pncg", "double"}}) {
      const std::string name = fill_in("beam_$_$_$", {method, precision, grid.first * grid.second});
      // Rounding in floats spoils conjugacy before the softest mode has settled.
      const double limit =
          method == std::string("pncg") && precision == std::string("single") ? 0.02 : default_tolerance;
      EXPECT_LT(record_error(name, curvature_by(method, precision) / expected - 1), limit) << name;
    }
  }
}

TEST(AgainstReference, ACantileverBentByATendon) {
  const Simulation simulation = run(tendon_cantilever(8, "rising", 60));
  Reference reference = reference_for(simulation);
  reference.add_tendon(simulation.layout().actuators[1].nodes, 60);
  EXPECT_LT(record_error("reference_tendon", reference.error_of(simulation.positions("beam"))), 1e-6);
}

TEST(AgainstReference, ACantileverWithARigidEnd) {
  const Simulation simulation = run(static_scene(R"(
    "bodies": [{"name": "beam", "material": "silicone", "order": 1,
                "pixels": {"grid": [30, 6], "size": ["20 mm", "4 mm"], "center": ["10 mm", 0], "diagonals": "rising"},
                "regions": [{"elements": {"box": [["12 mm", -1], [1, 1]]}, "rigid": true}]}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}},
                  {"name": "load", "type": "force", "body": "beam", "nodes": {"side": "right"}, "force": [0, -6]}])"));
  Reference reference = reference_for(simulation);
  reference.add_traction(simulation.layout().actuators[1].nodes, {0, -6});
  EXPECT_LT(record("reference_rigid", 100 * reference.error_of(simulation.positions("beam")), 3), 0.01);
}

TEST(AgainstReference, ACantileverOfJitteredTrianglesUnderItsWeight) {
  const Simulation simulation = run(static_scene(R"(
    "gravity": [0, -40],
    "bodies": [{"name": "beam", "material": "silicone", "order": 1, "mesh": $}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}}])",
                                                 {jittered_mesh(30, 6, 2 * mm / 3, {0, 0})}));
  const double error = reference_for(simulation, {0, -40}).error_of(simulation.positions("beam"));
  EXPECT_LT(record_error("reference_jittered", error), 1e-10);
}

/// A column of two pixels, hung from its top and pulled at its foot. With ν = 0 each stretches uniformly, by itself.
void expect_moduli_in_series(const std::string& body_keys, const std::string& solver, double upper, double lower) {
  const double stress = 0.1 * young * std::min(upper, lower);
  Scene scene = static_scene(R"(
    "solver": {$},
    "bodies": [{"name": "column", "material": "silicone", $,
                "pixels": {"rows": ["U", "L"], "size": ["1 mm", "2 mm"], "center": [0, 0]}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "column", "nodes": {"side": "top"}},
                  {"name": "load", "type": "force", "body": "column", "nodes": {"side": "bottom"}, "force": [0, $]}])",
                             {solver, body_keys, -stress * mm});
  scene.set("materials.silicone.nu", 0.0);
  scene.set("materials.stiff.nu", 0.0);
  scene.set("materials.stiff.E", 5 * young);
  const auto stretch = [&](double scale) {  // from stress = E/2 (s − 1/s)
    const double ratio = stress / (scale * young);
    return ratio + std::sqrt(1 + ratio * ratio);
  };
  const auto motion = [&](const Vector& rest) -> Vector {
    const double y = rest.y() / mm;
    return {rest.x(), (1 - std::min(1 - y, 1.0) * stretch(upper) + std::min(y, 0.0) * stretch(lower)) * mm};
  };
  EXPECT_LT(distance_from(run(scene), "column", motion), 1e-7 * mm) << body_keys;
}

TEST(Stiffness, MapsAndRegionsScaleTheModulusWhereTheySay) {
  expect_moduli_in_series(R"("E_scale": [[3], [0.5]])", "", 3, 0.5);
  expect_moduli_in_series(R"("E_scale": [0.5, 0.5, 3, 3])", "", 3, 0.5);
  expect_moduli_in_series(R"("regions": [{"elements": {"paint": "U"}, "material": "stiff"}])", "", 5, 1);
  expect_moduli_in_series(R"("regions": [{"material": "stiff"}, {"elements": {"paint": "U"}, "material": "silicone"}],
                             "E_scale": [[1], [2]])",
                          "", 1, 10);
}

TEST(Stiffness, FillScalesTheModulusDownToItsFloor) {
  expect_moduli_in_series(R"("fill": [[0.5], [1]])", "", 0.5005, 1);
  expect_moduli_in_series(R"("fill": [[0], [0.01]])", "", 0.001, 0.01099);
  expect_moduli_in_series(R"("fill": [[0], [0.5]], "E_scale": [[1], [2]])", R"("min_fill": 0.2)", 0.2, 1.2);
}

TEST(Fill, ScalesTheWeightUnlessItIsToKeepTheMass) {
  const auto weight_of = [](const std::string& keys) {
    const Simulation simulation = run(static_scene(R"(
      "gravity": [0, -9.81],
      "bodies": [{"name": "column", "material": "silicone", $,
                  "pixels": {"grid": [1, 2], "size": ["1 mm", "2 mm"], "center": [0, 0]}}],
      "actuators": [{"name": "clamp", "type": "hold", "body": "column", "nodes": {"side": "top"}}],
      "probes": [{"name": "support", "type": "reaction", "actuator": "clamp"}])",
                                                   {keys}));
    return vector(simulation, "support").y() / (density * mm * mm * g);
  };
  EXPECT_NEAR(weight_of(R"("fill": [[0.5], [0.1]])"), 0.6, 1e-5);
  EXPECT_NEAR(weight_of(R"("fill": [[1], [0]])"), 1, 1e-5);
  EXPECT_NEAR(weight_of(R"("fill": [[0.5], [0.1]], "fill_keeps_mass": true)"), 2, 2e-6);
}

TEST(Fill, EmptyMaterialDoesNotSag) {
  const auto sag_of = [](double fill) {
    const Simulation simulation = run(static_scene(R"(
      "gravity": [0, -9.81],
      "bodies": [{"name": "beam", "material": "silicone", "fill": [[$]],
                  "pixels": {"grid": [1, 1], "refine": 4, "size": ["8 mm", "2 mm"]}}],
      "actuators": [{"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}}],
      "probes": [{"name": "tip", "type": "displacement", "body": "beam", "nodes": {"side": "right"}}])",
                                                   {fill}));
    return vector(simulation, "tip").y();
  };
  EXPECT_NEAR(sag_of(0.5) / sag_of(1), 1, 2e-3);
  EXPECT_NEAR(sag_of(0) / sag_of(1), 1e-3, 1e-5);
}

TEST(Fill, MovesTheCentreOfMassButNotTheMeanOfAPart) {
  const Simulation simulation = run(static_scene(R"(
    "bodies": [{"name": "column", "fill": [[0], [1]], "pixels": {"grid": [1, 2], "size": ["1 mm", "2 mm"]}}],
    "probes": [{"name": "whole", "type": "position", "body": "column"},
               {"name": "side", "type": "position", "body": "column", "nodes": {"side": "left"}}])"));
  EXPECT_NEAR(vector(simulation, "whole").y(), -0.5 * mm, 1e-5 * mm);
  EXPECT_NEAR(vector(simulation, "side").y(), 0, 1e-5 * mm);
}

TEST(Stiffness, ARigidBodyYieldsAsItsModulusSays) {
  const double stretch = 0.99;
  const double area = stretch * stretch;
  const double modulus = 5e6;  // with ν = 0.3, μ = E / 2.6 and λ = 1.5 μ
  const double pressure = -modulus / 2.6 * (area - 1 + 1.5 * std::log(area)) / area;
  const Simulation simulation = run(static_scene(R"(
    "solver": {"rigid_modulus": $}, "bodies": [$],
    "actuators": [{"name": "air", "type": "pressure", "body": "block", "ambient": true, "pressure": $}])",
                                                 {modulus, block("block", "rigid", 4, 3, {0, 0}), pressure}));
  EXPECT_LT(shape_error(simulation, "block", stretches(stretch, stretch)), 1e-6);
}

TEST(MeshBodies, APixelBodysTrianglesMoveAsItDoesBitForBit) {
  const auto scene_with = [](const std::string& slab, const std::string& load) {
    return classic_scene(R"(
      "gravity": [0, -9.81], "dt": "1 ms", "duration": "40 ms", "contact": {"body_friction": 0.3},
      "colliders": [{"name": "ground", "shape": "ground", "height": "-3.25 / 1024", "mu": 0.6}],
      "bodies": [{"name": "slab", "material": "silicone", "order": 1, $}, {"name": "load", "kind": "rigid", $}])",
                         {slab, load});
  };
  // A pixel is 1/1024 m wide, so that the length of an edge is not rounded.
  const std::string notched = rows_where(20, 6, [](int x, int y) { return x < 8 || x >= 12 || y < 4; });
  const Simulation drawn = run(scene_with(
      fill_in(R"("pixels": {"rows": $, "size": ["20 / 1024", "6 / 1024"], "center": [0, 0]})", {notched}),
      R"("pixels": {"grid": [4, 4], "size": ["4 / 1024", "4 / 1024"], "center": ["-5 / 1024", "7 / 1024"]})"));
  const auto as_mesh = [&](int index) {
    const Layout::Body& body = drawn.layout().bodies[index];
    return R"("mesh": )" + mesh_of(body.nodes, body.triangles);
  };
  const Simulation meshes = run(scene_with(as_mesh(0), as_mesh(1)));
  EXPECT_EQ(meshes.layout().dhat, drawn.layout().dhat);
  EXPECT_EQ(meshes.state_hash(), drawn.state_hash());
  for (const char* body : {"slab", "load"}) {
    EXPECT_GT(drawn.contact_forces(body).norm(), 0) << body;
    EXPECT_TRUE(meshes.contact_forces(body) == drawn.contact_forces(body)) << body;
  }
}

TEST(MeshBodies, AGradedMeshDoesNotPushOnItself) {
  const std::string ring = ring_mesh(26, 32, [](int k) { return 0.1 * mm * std::pow(100, k / 26.0); });
  const Simulation simulation =
      run(scene_of(R"("duration": "4 ms", "bodies": [{"name": "ring", "material": "silicone", "mesh": $}])", {ring}));
  EXPECT_EQ(record_error("graded_mesh", simulation.contact_forces("ring").norm()), 0);
  EXPECT_LT(distance_from(simulation, "ring", [](const Vector& rest) { return rest; }), 1e-12);
}

}  // namespace
}  // namespace pliant::validation
