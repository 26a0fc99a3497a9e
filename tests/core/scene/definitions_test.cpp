// Building a scene from structs.

#include "pliant/definitions.hpp"

#include "core/scene/scenes.hpp"

namespace pliant::parts {
namespace {

void add_settings(Scene& scene) {
  scene.set(Settings{
      .title = "Every key of the format",
      .description = "A fixture, not a robot.",
      .gravity = {0, "-g"},
      .damping = 5,
      .dt = "1 ms",
      .duration = 0.01,
      .contact = {.bodies = "node", .dhat = 1e-4, .kappa = 2, .body_kappa = 3, .epsv = 0.004, .body_friction = 0.1},
      .solver = {.method = "newton", .tolerance = 1e-6, .max_iterations = 50},
      .integrator = "bdf2",
      .plane = "stress",
      .depth = "10 mm",
  });
  scene.set(
      Settings{.solver = {.precision = "double", .rigid_modes = false, .rigid_modulus = "2 GPa", .min_fill = 0.01},
               .view = {.bounds = {{-1, -2}, {3, 4}}, .field = "stress"}});
  scene.set(
      Settings{.fluid = Settings::Fluid{.density = 1025, .drag = {1.2, 0.02}, .added_mass = 0.5, .level = "5 mm"}});
  scene.add(Parameter{.name = "g", .value = 9.81, .min = 0, .max = 20, .unit = "m/s²", .label = "Gravity"});
  scene.add(NamedSignal{"pulse", Keyframes{.keyframes = {{0, 0}, {1, "si(g)"}}, .ease = "smooth", .repeat = true}});
  scene.add(State{.name = "sum", .initial = 1, .rate = "place.x"});
  scene.add(State{.name = "most", .next = "max(most, peak)"});
  scene.add(Material{.name = "rubber", .E = "2 MPa", .nu = 0.45, .density = 1200});
  scene.add(Material{.name = "plain"});
  scene.add(Material{.name = "fitted", .model = "yeoh", .C = {"20 kPa", 100}, .viscosity = 5});
  scene.add(Material{.name = "locking", .model = "gent", .shear_modulus = "30 kPa", .Jm = 40});
  scene.add(Material{.name = "natural", .model = "ogden", .moduli = {"630 kPa", "-10 kPa"}, .exponents = {1.3, -2}});
  scene.add(Material{.name = "bought", .preset = "ecoflex_00_30"});
}

void add_bodies(Scene& scene) {
  scene.add(Body{
      .name = "ring",
      .kind = "soft",
      .material = "rubber",
      .mu = 0.3,
      .pixels = {.size = {"3 mm", "4 mm"},
                 .center = {0, 0},
                 .mask = {{'L', 'L', 'L'}, {1, 1, 1}, {1, 0, '.'}, {1, 255, 1}},
                 .refine = 2,
                 .diagonals = "rising"},
      .regions = {{.elements = {.paint = "L"}, .material = "plain", .rigid = true}},
      .fill = {.pixels = {{1, 1, 1}, {1, 1, 1}, {1, 0, 1}, {1, 1, 0.5}}},
  });
  scene.add(Body{
      .name = "wedge",
      .mesh = {.vertices = {{0, 0}, {1, 0}, {0, 1}}, .triangles = {{0, 1, 2}}, .scale = "1 mm", .element_size = 0.001},
      .pose = {.translation = {"10 mm", 0}, .angle = "30 deg"},
      .velocity = {1, 2},
      .omega = 3,
      .E_scale = {.elements = {2}},
      .directional_friction = {.along = {1, 0}, .forward = 0.2, .backward = 2},
  });
  scene.add(Body{
      .name = "jaw", .kind = "kinematic", .pixels = {.size = {0.002, 0.001}, .center = {0, 0.01}, .grid = {2, 1}}});
  scene.add(Body{.name = "washer",
                 .shape = {.type = "disc",
                           .radius = 0.002,
                           .center = {0, 0.02},
                           .element_size = 0.002,
                           .holes = {{.type = "disc", .radius = 0.001}}}});
  scene.add(Body{.name = "plate",
                 .shape = {.type = "rectangle",
                           .size = {0.004, 0.004},
                           .center = {0, 0.03},
                           .element_size = 0.002,
                           .holes = {{.type = "polygon", .vertices = {{0, 0}, {0.001, 0}, {0, 0.001}}}}}});
  scene.add(Body{.name = "sail",
                 .shape = {.type = "polygon",
                           .vertices = {{0, 0}, {0.005, 0}, {0, 0.005}},
                           .center = {0, 0.04},
                           .element_size = 0.002,
                           .holes = {{.type = "rectangle", .size = {0.001, 0.001}, .center = {0.0015, 0.0015}}}}});
  scene.add(
      Body{.name = "lever", .order = 2, .pixels = {.size = {0.002, 0.001}, .center = {0.002, 0.01}, .grid = {2, 1}}});
}

void add_colliders(Scene& scene) {
  scene.add(Collider{.name = "floor", .shape = "ground", .height = -1, .mu = 0.8});
  scene.add(Collider{.name = "wall", .shape = "plane", .normal = {2, 0}, .origin = {-1, 0}});
  scene.add(Collider{.name = "peg", .shape = "disc", .center = {1, "pulse"}, .radius = 0.1});
  scene.add(Collider{.name = "egg", .shape = "ellipse", .center = {2, 0}, .rx = 0.2, .ry = 0.1});
  scene.add(Collider{.name = "crate", .shape = "box", .center = {3, 0}, .rx = 0.2, .ry = 0.1, .corner_radius = 0.05});
  scene.add(Collider{.name = "tooth", .shape = "triangle", .center = {4, 0}, .radius = 0.2, .corner_radius = 0.05});
}

void add_actuators(Scene& scene) {
  scene.add(Hold{.name = "grip", .body = "jaw", .translation = {"t", 0}, .angle = "t", .about = {0, 0}});
  scene.add(Hold{.name = "clamp", .body = "ring", .nodes = {.side = "top"}});
  scene.add(Pressure{.name = "air", .body = "ring", .pressure = "pulse", .at = {0, "0.5 mm"}});
  scene.add(Pressure{.name = "sea", .body = "ring", .pressure = 100, .ambient = true});
  scene.add(Tendon{.name = "cable", .body = "ring", .through = {{0, 0}, {0.001, 0}}, .eyelets = 3, .tension = 1});
  scene.add(Tendon{.name = "motor", .body = "ring", .through = {{0, 0}, {0.001, 0}}, .stiffness = 9, .reel = 0});
  scene.add(Active{"muscle", "ring", {.box = {{-1, 0}, {1, 1}}}, 0.9, 0, 1.1});
  scene.add(Spring{"strut", "ring", {0, 0}, {.body = "wedge", .at = {"10 mm", 0}}, 100, "9 mm"});
  scene.add(Pin{.name = "pivot", .body = "ring", .at = {0, "-2 mm"}});
  scene.add(Force{.name = "push", .body = "wedge", .nodes = {.indices = std::vector{0, 1}}, .force = {1, 0}});
  scene.add(Magnet{"pole", "wedge", {.indices = std::vector{0}}, {1e5, 0}, {0, "1 mT"}});
  scene.add(Pressure{.name = "syringe", .body = "ring", .area = 3e-6});
  scene.add(Joint{"servo", "lever", {"jaw"}, {0.001, 0.01}, "hinge", 0.002, {}, "sum", 2});
  scene.add(Joint{.name = "crank", .body = "lever", .to = {"jaw"}, .at = {0.001, 0.01}, .torque = 1});
  scene.add(Hold{.name = "rail", .body = "wedge", .along = {0, 1}, .active = "1 - t"});
  scene.add(Tendon{.name = "cord", .body = "ring", .through = {{0, 0}, {0.001, 0}, {0, 0}}, .tension = 1, .mu = 1});
}

void add_probes(Scene& scene) {
  scene.add(Probe{.name = "place", .type = "position", .body = "ring", .nodes = {.near = {0, 0}}});
  scene.add(Probe{.name = "turn", .type = "angle", .body = "ring", .nodes = {.box = {{-1, 0}, {1, 1}}}});
  scene.add(Probe{.name = "rub", .type = "contact_force", .body = "ring", .part = "friction", .with = "wedge"});
  scene.add(Probe{.name = "patch", .type = "contact_length", .body = "ring", .with = "colliders"});
  scene.add(Probe{.name = "load", .type = "collider_force", .collider = "peg"});
  scene.add(Probe{.name = "support", .type = "reaction", .actuator = "pivot"});
  scene.add(Probe{.name = "peak", .type = "max_stress", .body = "ring"});
  scene.add(Probe{.name = "gauge", .type = "pressure", .actuator = "syringe"});
  scene.add(Probe{.name = "gap", .type = "min_gap"});
  scene.add(Probe{.name = "strained", .type = "energy", .body = "ring", .part = "elastic"});
  scene.add(Probe{.name = "pumped", .type = "work", .actuator = "syringe"});
  scene.add(Probe{.name = "moment", .type = "torque", .actuator = "servo", .about = {0, 0.01}});
  scene.add(Probe{.name = "stiffness", .type = "expression", .expression = "load.y / gap", .unit = "N/m"});
}

TEST(Definitions, WriteEveryKeyOfTheFormat) {
  Scene scene;
  for (const auto add : {add_settings, add_bodies, add_colliders, add_actuators, add_probes}) add(scene);
  EXPECT_EQ(scene.to_json(), core::project_file("tests/core/scene/everything.json"));
  EXPECT_NO_THROW(core::compile(scene));
}

TEST(Definitions, AnEmptyGasSealsAirIn) {
  Scene scene;
  scene.add(Pressure{.name = "air", .body = "ring", .gas = Pressure::Gas{}});
  EXPECT_THAT(scene.to_json(), ::testing::HasSubstr(R"("gas": {})"));
}

TEST(Definitions, AnEmptyListOfIndicesIsNotTakenForAll) {
  Scene scene = core::block();
  scene.add(Hold{.name = "clamp", .body = "b", .nodes = {.indices = std::vector<int>()}});
  EXPECT_THAT(core::complaint_of([&] { core::compile(scene); }), testing::HasSubstr("selects nothing"));
}

}  // namespace
}  // namespace pliant::parts
